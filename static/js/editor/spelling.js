// For someone without an Indic keyboard: a word typed in Latin letters is offered in the text's own script.

import { kbd } from "./commands.js";
import { keyOf } from "./keys.js";
import { debounced, make, setup } from "./page.js";
import { get } from "./server.js";

/** `side` says which side's words to offer; without it, both sides' are. */
export function offerSpellings(field, list, side) {
  const typed = () => field.value.slice(0, field.selectionStart).match(/[A-Za-z]{2,}$/)?.[0];

  function take(word) {
    field.setRangeText(word, field.selectionStart - (typed()?.length ?? 0), field.selectionStart, "end");
    field.focus();
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  const look = debounced(120, async () => {
    const q = typed();
    if (!q) return;
    const { words } = await get(setup.urls.spellings, side ? { q, side: side() } : { q }).catch(() => ({ words: [] }));
    if (q !== typed()) return;
    const button = ([word, lang], at) =>
      make("button", { onclick: () => take(word) }, make("span", { lang }, word), !at && kbd("tab"));
    list.replaceChildren(...words.map(button));
  });

  field.addEventListener("input", ({ isComposing }) => {
    list.replaceChildren();
    if (!isComposing) look();
  });
  field.addEventListener("keydown", (event) => {
    if (keyOf(event) !== "tab" || !list.firstChild || !typed()) return;
    event.preventDefault();
    list.firstChild.click();
  });
}
