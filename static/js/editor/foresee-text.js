// Show a change of the sentences themselves at once, as edits/wording.py is going to make it. The offsets must be
// exact, because the next change names them.

import { focus, focusSentence, steadily } from "./focus.js";
import { restate, touch } from "./foresee.js";
import { cellOf, labelOf, originalOf, rowOf, sentenceAt, sentencesOf, sideOf, spanOf, textOf, wordsOf } from "./rows.js";

const lengthOf = (text) => [...text].length;

function rewrite(sentence, { text, original = originalOf(sentence), span = spanOf(sentence), label }) {
  wordsOf(sentence).textContent = text;
  sentence.firstChild.textContent = label ?? labelOf(sentence);
  sentence.dataset.span = span.join(" ");
  sentence.classList.toggle("corrected", text !== original);
  if (text === original) delete sentence.dataset.original;
  else sentence.dataset.original = original;
  for (const aid of sentence.querySelectorAll(".aid")) aid.remove();
}

function copyOf(sentence) {
  const copy = sentence.cloneNode(true);
  copy.classList.remove("here");
  return copy;
}

export function showCorrected(sentence, text) {
  steadily(() => {
    rewrite(sentence, { text });
    touch(rowOf(sentence));
  });
}

/** Where a cut falls in the original text. Only the server can tell if there are corrections on both sides of it. */
export function placeOfCut(sentence, units) {
  const [text, original] = [textOf(sentence), originalOf(sentence)];
  if (text === original) return units;
  const [head, tail] = [text.slice(0, units).trimEnd(), text.slice(units)];
  if (original.endsWith(tail) && /\s$/.test(original.slice(0, -tail.length))) return original.length - tail.length;
  if (original === head) return sentenceAt(sideOf(sentence), spanOf(sentence)[1]) ? null : head.length;
  return original.startsWith(head) && /^\s/.test(original.slice(head.length)) ? head.length : null;
}

export function showCut(sentence, units, place) {
  const [[start, end], label, second] = [spanOf(sentence), labelOf(sentence), copyOf(sentence)];
  const parts = (text, at) => [text.slice(0, at).trimEnd(), text.slice(at).trimStart()];
  const [[head, tail], [before, after]] = [parts(textOf(sentence), units), parts(originalOf(sentence), place)];
  steadily(() => {
    rewrite(sentence, { text: head, original: before, span: [start, start + lengthOf(before)], label: `${label}a` });
    rewrite(second, { text: tail, original: after, span: [end - lengthOf(after), end], label: `${label}b` });
    sentence.after(second);
    touch(rowOf(sentence));
  });
}

/** Only white space lies between two sentences, and for the offsets it is enough to know how much. */
function joinedOriginal(first, second) {
  const between = " ".repeat(spanOf(second)[0] - spanOf(first)[1]);
  return `${originalOf(first)}${between}${originalOf(second)}`.trim();
}

export function joinedText(first, second) {
  const isCorrected = [first, second].some((sentence) => "original" in sentence.dataset);
  return isCorrected ? `${textOf(first)} ${textOf(second)}` : joinedOriginal(first, second);
}

function joinedLabel(first, second) {
  if (first.endsWith("a") && second === `${first.slice(0, -1)}b`) return first.slice(0, -1);
  return `${first.split("–")[0]}–${second.split("–").at(-1)}`;
}

export function showJoined(first, second) {
  const original = joinedOriginal(first, second);
  // An added line covers nothing.
  const [start] = spanOf(originalOf(first) || !originalOf(second) ? first : second);
  const [text, label] = [joinedText(first, second), joinedLabel(labelOf(first), labelOf(second))];
  steadily(() => {
    rewrite(first, { text, original, span: [start, start + lengthOf(original)], label });
    second.remove();
    touch(rowOf(first));
  });
}

export function showAdded(row, previous, text) {
  const [side, line, [, end]] = [sideOf(previous), copyOf(previous), spanOf(previous)];
  const last = sentencesOf(row, side).at(-1);
  line.className = "sentence text";
  rewrite(line, { text, original: "", span: [end, end], label: `${labelOf(previous)}+` });
  steadily(() => {
    if (last) last.after(line);
    else cellOf(row, side).prepend(line);
    touch(row);
    if (!last) restate([row], { state: "pinned", how: "" });
  });
  if (focus.row === row) focusSentence(line, { how: focus.how, scroll: false });
}
