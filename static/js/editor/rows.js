// Read the rows that the server drew. A row and a sentence are elements; offsets are in code points.

import { byId } from "./page.js";

export const SIDES = [0, 1];
export const grid = byId("rows");
export const allRows = () => [...grid.querySelectorAll(".link")];
export const isRow = (element) => Boolean(element?.classList.contains("link"));
export const rowOf = (element) => element.closest(".link");
export const cellOf = (row, side) => row.children[side * 2];
export const sideOf = (element) => Number(Boolean(element.closest(".side").previousElementSibling));
export const sentencesOf = (row, side) => [...cellOf(row, side).children].filter((child) => child.dataset.span);
export const bothSidesOf = (row) => SIDES.map((side) => sentencesOf(row, side));
export const spanOf = (sentence) => sentence.dataset.span.split(" ").map(Number);
export const startOf = (sentence) => parseInt(sentence.dataset.span);
export const labelOf = (sentence) => sentence.firstChild.textContent;
export const wordsOf = (sentence) => sentence.children[1];
export const textOf = (sentence) => wordsOf(sentence).textContent;
/** The text as it was imported: empty for an added line. */
export const originalOf = (sentence) => sentence.dataset.original ?? textOf(sentence);
export const keyOfSentence = (sentence) => startOf(sentence) * 2 + sideOf(sentence);
export const keyOfRow = (row) => keyOfSentence(row.querySelector(".sentence"));
export const keyOfSeen = ({ source, target }) => (source.length ? source[0][0] * 2 : target[0][0] * 2 + 1);
export const detailOf = (row) => (row.detail ??= JSON.parse(row.dataset.detail));
export const isText = (row) => row.dataset.state !== "not_text";
export const NOT_TEXT = "This line is marked as not text. Press U to take that back.";
export const edgeOf = (row) => ({ key: keyOfRow(row), place: row.dataset.place });

/** The page's rows, in the runs that no gap breaks. */
export function stretches() {
  const runs = [[]];
  for (const element of grid.children) {
    if (isRow(element)) runs.at(-1).push(element);
    else runs.push([]);
  }
  return runs.filter((rows) => rows.length);
}

/** The link exactly as the person sees it. */
export function seenOf(row) {
  const [source, target] = bothSidesOf(row).map((sentences) => sentences.map(spanOf));
  return { source, target, version: Number(row.dataset.version) };
}

export function shapeOf(row) {
  const { source, target } = seenOf(row);
  return JSON.stringify([source, target]);
}

export function sentenceAt(side, start) {
  return [...grid.querySelectorAll(`.sentence[data-span^="${start} "]`)].find((each) => sideOf(each) === side);
}

/** The sentence that holds the character which a key names. */
export function sentenceHolding(key) {
  const [side, offset] = [key % 2, Math.floor(key / 2)];
  const holds = ([start, end]) => start <= offset && offset < end;
  return (
    sentenceAt(side, offset) ??
    allRows()
      .flatMap((row) => sentencesOf(row, side))
      .find((each) => holds(spanOf(each)))
  );
}

/** The nearest row up (-1) or down (1) that passes a test. Unless `overGaps`, rows that are not shown stop the walk. */
export function rowBeside(row, step, test = () => true, overGaps = false) {
  const next = (element) => (step > 0 ? element.nextElementSibling : element.previousElementSibling);
  for (let other = next(row); other && (overGaps || isRow(other)); other = next(other)) {
    if (isRow(other) && test(other)) return other;
  }
}

export const pointsIn = (text, units) => [...text.slice(0, units)].length;
const unitsIn = (text, points) => [...text].slice(0, points).join("").length;

/** A sentence's text is in several nodes if a <wbr> divides it. */
function placeIn(sentence, points) {
  let [node, offset] = [wordsOf(sentence).firstChild, unitsIn(textOf(sentence), points)];
  for (; offset > node.textContent.length; node = node.nextSibling) offset -= node.textContent.length;
  return [node, offset];
}

export function rangeIn(sentence, from, to) {
  const [[startContainer, startOffset], [endContainer, endOffset]] = [from, to].map((at) => placeIn(sentence, at));
  return new StaticRange({ startContainer, startOffset, endContainer, endOffset });
}

export function highlight(name, ranges) {
  CSS.highlights?.set(name, new Highlight(...ranges));
}

export function parseRows(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return [...template.content.children];
}
