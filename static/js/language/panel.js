// A part of the editor's side panel that the server fills.

import { editor } from "../editor/api.js";

export const setup = document.getElementById("language-tools").dataset;

const UNNOTICED = 400;

export function panel(name) {
  const element = editor.section(name);
  let question = 0;

  function clear() {
    question++;
    element.replaceChildren();
    element.removeAttribute("aria-busy");
  }

  /** An answer that a later question has overtaken is never shown. */
  async function load(url, values) {
    const asked = ++question;
    const options = { method: "POST", body: new URLSearchParams(values), read: "text" };
    element.setAttribute("aria-busy", "true");
    const timer = setTimeout(() => asked === question && element.replaceChildren("Waiting for the server…"), UNNOTICED);
    const answer = await editor.request(url, { ...options, headers: { "HX-Request": "true" } }).catch((refusal) => refusal);
    clearTimeout(timer);
    if (asked !== question) return;
    element.removeAttribute("aria-busy");
    if (answer instanceof Error) return element.replaceChildren(answer.message);
    element.innerHTML = answer;
    htmx.process(element);
    element.scrollIntoView({ block: "nearest" });
  }

  element.setAttribute("aria-live", "polite");
  return { element, clear, load };
}
