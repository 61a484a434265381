// What other apps use to add to the editor, from a module that their APP/editor.html loads.

import "./main.js";
import { commands, define, explain, hindrance, run } from "./commands.js";
import { isAway, waitFor } from "./connection.js";
import { focus, scroller, sentenceInFocus, visibleRange } from "./focus.js";
import { keyOf } from "./keys.js";
import { goTo } from "./moving.js";
import { announce, byId, debounced, make, on, say, setup } from "./page.js";
import { drained, saved, send, sendNow } from "./queue.js";
import { allRows, bothSidesOf, grid, highlight, keyOfRow, pointsIn, rangeIn } from "./rows.js";
import { seenOf, sideOf, spanOf, textOf, wordsOf } from "./rows.js";
import { request } from "./server.js";

export { debounced, highlight, pointsIn };

function describe(sentence) {
  const [start, end] = spanOf(sentence);
  return { side: sideOf(sentence), start, end, text: textOf(sentence), element: wordsOf(sentence) };
}

export const editor = {
  layer: setup.id,
  drained,
  goTo,
  hindrance,
  isAway,
  keyOf,
  request,
  run,
  saved,
  say,
  send,
  sendNow,
  waitFor,

  /** "focus", "rows" (loaded or changed), "scroll", "word" (one was selected) or "saving". The first two also fire at once. */
  on(name, listener) {
    if (name === "scroll") return scroller.addEventListener("scroll", listener, { passive: true });
    on(name, name === "focus" ? () => focus.row && listener() : listener);
    if (name === "rows" || (name === "focus" && focus.row)) queueMicrotask(listener);
  },

  /** A key, a button in the side panel and a line in the help. */
  addCommand({ name, key, label, help = label, ...rest }) {
    define("Words and language", { [name]: { keys: [key], help, ...rest } });
    if (!commands.has(name)) return;
    const button = make("button", { class: "button small", "data-command": name }, label);
    explain(button, commands.get(name));
    byId("additions").append(button);
  },

  current() {
    const { row, side } = focus;
    const sentences = row && bothSidesOf(row).map((each) => each.map(describe));
    return (
      row && { row, key: keyOfRow(row), seen: seenOf(row), side, sentence: describe(sentenceInFocus()), sentences }
    );
  },

  /** The links on the screen, and up to `margin` more at each end. */
  onScreen(margin = 0) {
    const rows = allRows();
    const [first, last] = rows.length ? visibleRange(rows) : [0, 0];
    return rows
      .slice(Math.max(first - margin, 0), last + 1 + margin)
      .map((row) => ({ key: keyOfRow(row), sentences: bothSidesOf(row).flat().map(describe) }));
  },

  sentences: () => [...grid.querySelectorAll(".sentence")].map(describe),

  /** For CSS.highlights; `from` and `to` count code points of the sentence's text. */
  range: ({ element }, from, to) => rangeIn(element.parentElement, from, to),

  section: (name) => byId(`section-${name}`) ?? byId("sections").appendChild(make("div", { id: `section-${name}` })),
};

function announceSelection() {
  const { anchorNode, focusNode, isCollapsed } = getSelection();
  const words = anchorNode?.parentElement;
  if (isCollapsed || words !== focusNode.parentElement || !words?.matches("#rows .words")) return;
  const [selected, before] = [getSelection().getRangeAt(0), new Range()];
  before.setStart(words, 0);
  before.setEnd(selected.startContainer, selected.startOffset);
  const text = String(selected).trim();
  const from = [...`${before}${String(selected).match(/^\s*/)[0]}`].length;
  if (text) announce("word", { sentence: describe(words.parentElement), from, to: from + [...text].length, text });
}

document.addEventListener("selectionchange", debounced(150, announceSelection));
