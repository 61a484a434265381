// The row, side and sentence in focus, the selected stretch, and keeping them in view.

import { announce, byId } from "./page.js";
import { allRows, cellOf, grid, keyOfRow, keyOfSentence, sentenceHolding, sentencesOf, rowOf, sideOf } from "./rows.js";

export const scroller = byId("scroller");

/** `how` is what accepting this row would be recorded as; `anchor` is the far end of a selected stretch. */
export const focus = { row: null, side: 0, sentence: null, anchor: null, how: "singly" };

const LOOK_AHEAD = 0.3; // of the height, kept free below the focus for what comes next
const LOOK_BACK = 0.18;

export function setFocus(row, { side = focus.side, sentence, anchor = null, how = "singly", scroll = true } = {}) {
  if (!row) return;
  if (sentence) side = sideOf(sentence);
  Object.assign(focus, { row, side, sentence: sentence ?? sentencesOf(row, side)[0] ?? null, anchor, how });
  for (const element of grid.querySelectorAll(".here")) element.classList.remove("here");
  for (const element of grid.querySelectorAll("[aria-selected]")) element.removeAttribute("aria-selected");
  for (const each of selectedRows()) each.setAttribute("aria-selected", "true");
  for (const element of [cellOf(row, side), focus.sentence]) element?.classList.add("here");
  grid.setAttribute("aria-activedescendant", row.id);
  announce("focus");
  if (scroll) bringIntoView(row);
}

export const focusSentence = (sentence, options) => sentence && setFocus(rowOf(sentence), { sentence, ...options });

export function selectedRows() {
  if (!focus.anchor?.isConnected) return [focus.row];
  const rows = allRows();
  const ends = [rows.indexOf(focus.anchor), rows.indexOf(focus.row)].sort((one, other) => one - other);
  return rows.slice(ends[0], ends[1] + 1);
}

/** The sentence in focus or, if its side is empty, the other side's first. */
export const sentenceInFocus = () => focus.sentence ?? focus.row.querySelector(".sentence");

export function bringIntoView(row) {
  const [frame, box] = [scroller.getBoundingClientRect(), row.getBoundingClientRect()];
  const roomAbove = box.top - frame.top - frame.height * LOOK_BACK;
  const overhang = box.bottom - frame.bottom + frame.height * LOOK_AHEAD;
  if (!isInView(row)) scroller.scrollTop += roomAbove - frame.height * LOOK_BACK * (overhang < roomAbove);
  else if (roomAbove < 0) scroller.scrollTop += roomAbove;
  else if (overhang > 0) scroller.scrollTop += Math.min(overhang, roomAbove);
}

export function isInView(row) {
  const [frame, box] = [scroller.getBoundingClientRect(), row.getBoundingClientRect()];
  return box.bottom > frame.top + 8 && box.top < frame.bottom - 8;
}

/** The indices, among `rows`, of the first and last on the screen. */
export function visibleRange(rows) {
  const frame = scroller.getBoundingClientRect();
  const firstBelow = (edge) => {
    let [low, high] = [0, rows.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (rows[middle].getBoundingClientRect().bottom > edge) high = middle;
      else low = middle + 1;
    }
    return low;
  };
  return [firstBelow(frame.top), firstBelow(frame.bottom)];
}

/** Change the rows while what the person is looking at stays where it is, and the focus and selection on their sentences. */
export function steadily(change) {
  const rows = allRows();
  if (!rows.length) return change();
  const held = focus.row?.isConnected && sentenceInFocus();
  const pivot = held && isInView(focus.row) ? held : rows[visibleRange(rows)[0]].querySelector(".sentence");
  const [pivotKey, heldKey] = [pivot, held || pivot].map(keyOfSentence);
  const anchorKey = focus.anchor?.isConnected ? keyOfRow(focus.anchor) : null;
  const top = rowOf(pivot).getBoundingClientRect().top;
  change();
  const now = pivot.isConnected ? pivot : sentenceHolding(pivotKey);
  announce("rows");
  if (now) scroller.scrollTop += rowOf(now).getBoundingClientRect().top - top;
  if (focus.row?.isConnected && anchorKey === null) return;
  const sentence = sentenceHolding(heldKey);
  const anchor = sentence && anchorKey !== null && sentenceHolding(anchorKey)?.closest(".link");
  const remaining = allRows();
  const row = sentence ? rowOf(sentence) : remaining[visibleRange(remaining)[0]];
  setFocus(row, { sentence: focus.sentence ? sentence : undefined, anchor: anchor || null, how: focus.how, scroll: false });
}
