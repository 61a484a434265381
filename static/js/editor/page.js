// What every part of the editor shares: its setup, its events, and small tools.

import { make } from "./elements.js";

export { counted, make } from "./elements.js";
export { announce, on, outdate, say, tell } from "./saying.js";

export const setup = JSON.parse(document.getElementById("setup").textContent);
export const byId = (id) => document.getElementById(id);
export const asked = new URLSearchParams(location.search);

export function debounced(milliseconds, action) {
  let timer;
  return (...values) => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds, ...values);
  };
}

/** A notice that stays until it is dismissed, or another of its name replaces it. */
export function notify(name, kind, ...content) {
  dismiss(name);
  byId("notices").append(make("div", { class: `notice ${kind}`, role: "alert", id: `notice-${name}` }, content));
}

export const dismiss = (name) => byId(`notice-${name}`)?.remove();
