// What every part of the editor shares: its setup, its events, and small tools.

import { make } from "./elements.js";

export { counted, make } from "./elements.js";

export const setup = JSON.parse(document.getElementById("setup").textContent);
export const byId = (id) => document.getElementById(id);
export const asked = new URLSearchParams(location.search);

const events = new EventTarget();
export const on = (name, listener) => events.addEventListener(name, ({ detail }) => listener(detail));
export const announce = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

export function debounced(milliseconds, action) {
  let timer;
  return (...values) => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds, ...values);
  };
}

const said = byId("said");
const sheet = said.parentElement;
let hush;

/** A passing word, or one that lasts until it is unsaid. It shows in front of an open dialog too. */
export function say(text, { lasting = false } = {}) {
  const home = document.querySelector("dialog[open]") ?? sheet;
  if (said.parentElement !== home) home.append(said);
  said.textContent = text;
  clearTimeout(hush);
  if (!lasting) hush = setTimeout(unsay, 3500, text);
}

export function unsay(text) {
  if (said.textContent === text) said.replaceChildren();
}

/** Say what the server made of a change. */
export const tell = (result) => result.ok && result.message && say(result.message);

/** A notice that stays until it is dismissed, or another of its name replaces it. */
export function notify(name, kind, ...content) {
  dismiss(name);
  byId("notices").append(make("div", { class: `notice ${kind}`, role: "alert", id: `notice-${name}` }, content));
}

export const dismiss = (name) => byId(`notice-${name}`)?.remove();
