// What the rows show beyond their text: shapes, sentences out of order, and words that match.

import { focus } from "./focus.js";
import { on } from "./page.js";
import { SIDES, allRows, bothSidesOf, detailOf, grid, highlight, isRow, labelOf, rangeIn, sentencesOf, startOf } from "./rows.js";
import { isOn } from "./switches.js";

function set(element, name, value) {
  if (!value) delete element.dataset[name];
  else if (element.dataset[name] !== value) element.dataset[name] = value;
}

function annotate(row) {
  const sizes = bothSidesOf(row).map((sentences) => sentences.length);
  const shape = sizes.every(Boolean) && sizes.some((size) => size > 1) && sizes.join("–");
  const words = { checked: "words", broken: "words?" }[row.dataset.words];
  set(row.children[1], "notes", [shape, row.dataset.mark.replace("mistranslated", "mistransl."), words].filter(Boolean).join("\n"));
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
  const twins = detailOf(row).twins ?? [];
  if (row.twins?.of !== twins) {
    const sides = bothSidesOf(row);
    const found = twins.map(([side, start, from, to, kind]) => ({ kind, range: rangeIn(sides[side].find((each) => startOf(each) === start), from, to) }));
    row.twins = { of: twins, found };
  }
  return row.twins.found.filter(({ kind }) => isOn(kind === "cognate" ? "cognates" : "twins")).map(({ range }) => range);
}

const lightAll = () => highlight("twins", allRows().flatMap(twinsIn));
const lightFocus = () => highlight("twins-here", focus.row ? twinsIn(focus.row) : []);

on("rows", () => {
  const stretches = [[]];
  for (const element of grid.children) {
    if (!isRow(element)) stretches.push([]);
    else if (stretches.at(-1).push(element) && (!element.annotated || element.foreseen)) annotate(element), (element.annotated = true);
  }
  for (const rows of stretches) for (const side of SIDES) markMoves(rows, side);
  lightAll();
});
on("restated", (rows) => rows.forEach(annotate));
on("focus", lightFocus);
on("switch", () => (lightAll(), lightFocus()));
