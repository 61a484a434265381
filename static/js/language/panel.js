// A part of the editor's side panel that the server fills.

import { editor } from "../editor/api.js";

export const setup = document.getElementById("language-tools").dataset;

export function panel(name) {
  const element = editor.section(name);
  let request;

  function clear() {
    request?.abort();
    element.replaceChildren();
  }

  /** An answer that a later question has overtaken is never shown. */
  async function load(url, values) {
    request?.abort();
    const { signal } = (request = new AbortController());
    const headers = { ...JSON.parse(document.body.getAttribute("hx-headers")), "HX-Request": "true" };
    element.setAttribute("aria-busy", "true");
    try {
      const response = await fetch(url, { method: "POST", body: new URLSearchParams(values), headers, signal });
      const answer = await response.text();
      element[response.ok ? "innerHTML" : "textContent"] = answer;
      htmx.process(element);
      element.scrollIntoView({ block: "nearest" });
    } catch {
      if (signal.aborted) return;
      element.textContent = "The server cannot be reached.";
    }
    element.removeAttribute("aria-busy");
  }

  element.setAttribute("aria-live", "polite");
  return { element, clear, load };
}
