// What the rows show beyond their text: shapes, sentences out of order, and words that match.

import { focus } from "./focus.js";
import { on } from "./page.js";
import {
  SIDES,
  allRows,
  bothSidesOf,
  detailOf,
  highlight,
  labelOf,
  rangeIn,
  sentencesOf,
  startOf,
  stretches,
} from "./rows.js";
import { isOn } from "./switches.js";

const NONE = [];
const HINTS = {
  unaligned: "Not aligned yet. Click to accept.",
  proposed: "Proposed, with this confidence. Click to accept.",
  pinned: "Changed, not yet accepted. Click to accept.",
  accepted: "Accepted. Click to take that back.",
  not_text: "Not text. Click to take that back.",
};

function set(element, name, value) {
  if (!value) delete element.dataset[name];
  else if (element.dataset[name] !== value) element.dataset[name] = value;
}

function annotate(row) {
  row.annotated = true;
  const sizes = bothSidesOf(row).map((sentences) => sentences.length);
  const shape = sizes.every(Boolean) && sizes.some((size) => size > 1) && sizes.join("–");
  row.children[1].firstChild.title = HINTS[row.dataset.state];
  const words = { checked: "words", broken: "words?" }[row.dataset.words];
  set(
    row.children[1],
    "notes",
    [shape, row.dataset.mark.replace("mistranslated", "mistransl."), words].filter(Boolean).join("\n"),
  );
}

/** The longest run of sentences that stand in their text's order. The others were moved. */
function inOrder(sentences) {
  const [tails, before] = [[], new Map()];
  for (const sentence of sentences) {
    let at = tails.length;
    while (at && startOf(tails[at - 1]) > startOf(sentence)) at--;
    before.set(sentence, tails[at - 1]);
    tails[at] = sentence;
  }
  const run = new Set();
  for (let sentence = tails.at(-1); sentence; sentence = before.get(sentence)) run.add(sentence);
  return run;
}

function markMoves(rows, side) {
  const sentences = rows.flatMap((row) => sentencesOf(row, side));
  const staying = inOrder(sentences);
  const numbers = (sentence) => labelOf(sentence).match(/\d+/g)?.map(Number) ?? [0];
  let previous;
  for (const sentence of sentences) {
    const stays = staying.has(sentence);
    const number = numbers(sentence)[0];
    const from = previous && startOf(sentence) < startOf(previous) ? "↑ from further up" : "↓ from further down";
    set(sentence, "moved", !stays && `${from}${number > 1 ? `, after ${number - 1}` : ""}`);
    const first = previous && stays ? numbers(previous).at(-1) + 1 : number;
    const range = first === number - 1 ? `${first} stood here and is` : `${first}–${number - 1} stood here and are`;
    set(sentence, "skipped", first < number && `${range} linked elsewhere`);
    if (stays) previous = sentence;
  }
}

function twinsIn(row) {
  const twins = detailOf(row).twins ?? NONE;
  if (row.twins?.of !== twins) {
    const sides = bothSidesOf(row);
    const found = twins.map(([side, start, from, to, kind]) => ({
      kind,
      range: rangeIn(
        sides[side].find((each) => startOf(each) === start),
        from,
        to,
      ),
    }));
    row.twins = { of: twins, found };
  }
  return row.twins.found
    .filter(({ kind }) => isOn(kind === "cognate" ? "cognates" : "twins"))
    .map(({ range }) => range);
}

const lightAll = () => highlight("twins", allRows().flatMap(twinsIn));
const lightFocus = () => highlight("twins-here", focus.row ? twinsIn(focus.row) : []);

on("rows", () => {
  for (const row of allRows()) if (!row.annotated) annotate(row);
  for (const rows of stretches()) for (const side of SIDES) markMoves(rows, side);
  lightAll();
});
on("restated", (rows) => rows.forEach(annotate));
on("focus", lightFocus);
on("switch", lightAll);
on("switch", lightFocus);
