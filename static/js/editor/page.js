// What every part of the editor shares: its setup, its events, and small tools.

export const setup = JSON.parse(document.getElementById("setup").textContent);
export const byId = (id) => document.getElementById(id);
export const asked = new URLSearchParams(location.search);

const events = new EventTarget();
export const on = (name, listener) => events.addEventListener(name, ({ detail }) => listener(detail));
export const announce = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

/** An element. Children that are strings stay text. */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  if (tag === "button") element.type = "button";
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "onclick") element.addEventListener("click", value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.flat(2).filter(Boolean));
  return element;
}

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function debounced(milliseconds, action) {
  let timer;
  return (...values) => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds, ...values);
  };
}

const hush = debounced(3500, () => byId("said").replaceChildren());

/** A passing word. */
export function say(text) {
  byId("said").textContent = text;
  hush();
}

/** A notice that stays until it is dismissed, or another of its name replaces it. */
export function notify(name, kind, ...content) {
  dismiss(name);
  byId("notices").append(make("p", { class: `notice ${kind}`, role: "alert", id: `notice-${name}` }, content));
}

export const dismiss = (name) => byId(`notice-${name}`)?.remove();
