// Work on the sentences themselves: cut, join, correct, add a line, find and replace.

import { ask, tell } from "./accepting.js";
import { define, enter, leave, prompt } from "./commands.js";
import { focus, focusSentence, sentenceInFocus, steadily } from "./focus.js";
import { group, regroup, touch } from "./foresee.js";
import { keyOf } from "./keys.js";
import { NOT_TEXT, together } from "./linking.js";
import { byId, make, say } from "./page.js";
import { saved, send } from "./queue.js";
import {
  allRows,
  cellOf,
  detailOf,
  isText,
  labelOf,
  pointsIn,
  rowOf,
  seenOf,
  sentencesOf,
  sideOf,
  spanOf,
  startOf,
  textOf,
  wordsOf,
} from "./rows.js";
import { offerSpellings } from "./spelling.js";

const WORD = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]|[\p{L}\p{N}][\p{L}\p{M}\p{N}\u200c\u200d]*/gu;
const about = (sentence, ...more) => ({
  seen: [rowOf(sentence), ...more].map(seenOf),
  side: sideOf(sentence),
  start: startOf(sentence),
});

function rewrite(sentence, text, span = spanOf(sentence), label = labelOf(sentence)) {
  wordsOf(sentence).textContent = text;
  sentence.firstChild.textContent = label;
  sentence.dataset.span = span.join(" ");
  for (const aid of sentence.querySelectorAll(".aid")) aid.remove();
}

/** Where a text may be cut: after white space, or else just before a word. */
function seamsOf(text) {
  const afterSpace = [...text.matchAll(/\s(?=[^\s\p{M}])/gu)].map(({ index }) => index + 1);
  const beforeWord = [...text.matchAll(WORD)]
    .map(({ index }) => index)
    .filter((at) => !/(^|\s)[\p{P}\p{S}]*$/u.test(text.slice(Math.max(at - 4, 0), at)));
  return [...new Set([...afterSpace, ...beforeWord])].sort((one, other) => one - other);
}

function cutAt(sentence, units) {
  const [text, [start, end], label] = [textOf(sentence), spanOf(sentence), labelOf(sentence)];
  send({ kind: "cut", ...about(sentence), at: pointsIn(text, units) });
  // Only the server knows where corrected words lie in the stored text.
  if (sentence.classList.contains("corrected")) return touch(rowOf(sentence));
  const [head, tail] = [text.slice(0, units).trimEnd(), text.slice(units)];
  steadily(() => {
    const second = sentence.cloneNode(true);
    second.classList.remove("here");
    rewrite(sentence, head, [start, start + [...head].length], `${label}a`);
    rewrite(second, tail, [end - [...tail].length, end], `${label}b`);
    sentence.after(second);
    touch(rowOf(sentence));
  });
}

function cut() {
  const sentence = sentenceInFocus();
  const text = textOf(sentence);
  const seams = seamsOf(text);
  if (!isText(focus.row)) return say(NOT_TEXT);
  if (!seams.length) return say("A single word cannot be cut.");
  const likelihood = (at) => {
    const before = text.slice(Math.max(at - 6, 0), at);
    return (
      2 * /[.!?।॥][\p{P}\s]*$/u.test(before) + /[,;:–—][\p{P}\s]*$/u.test(before) - Math.abs(at / text.length - 0.5)
    );
  };
  let chosen = seams.indexOf([...seams].sort((one, other) => likelihood(other) - likelihood(one))[0]);
  const confirm = (at = chosen) => {
    leave();
    cutAt(sentence, seams[at]);
  };
  const buttons = seams.map((_, at) =>
    make("button", { class: "seam", tabindex: -1, "aria-label": "Cut here", onclick: () => confirm(at) }),
  );
  const parts = [0, ...seams].map((from, at) => [text.slice(from, seams[at]).trimEnd(), buttons[at]]);
  const spread = make("span", { dir: "auto" }, parts);
  const move = (by) => () => {
    chosen = Math.max(0, Math.min(chosen + by, seams.length - 1));
    buttons.forEach((button, at) => button.setAttribute("aria-pressed", at === chosen));
  };
  wordsOf(sentence).hidden = true;
  wordsOf(sentence).after(spread);
  enter("cut", {
    keys: { left: move(-1), right: move(1), up: move(-5), down: move(5), enter: () => confirm(), c: () => confirm() },
    left() {
      spread.remove();
      wordsOf(sentence).hidden = false;
    },
  });
  prompt("Click between two words, or move the line with the arrows.", ["Cut", "enter", () => confirm()]);
  move(0)();
}

function join() {
  const first = sentenceInFocus();
  const later = allRows()
    .flatMap((row) => sentencesOf(row, sideOf(first)))
    .filter((each) => startOf(each) > startOf(first));
  const second = later.sort((one, other) => startOf(one) - startOf(other))[0];
  if (!second) return say("There is no sentence after this one on the page.");
  if (!isText(focus.row)) return say(NOT_TEXT);
  if (!isText(rowOf(second))) return say("The next line is marked as not text. Merge the two rows instead.");
  const others = rowOf(second) === focus.row ? [] : [rowOf(second)];
  send({ kind: "join", ...about(first, ...others) });
  if (others.length) regroup([focus.row, ...others], [group(together([focus.row, ...others]))]);
  steadily(() => {
    rewrite(first, `${textOf(first)} ${textOf(second)}`, [startOf(first), spanOf(second)[1]]);
    second.remove();
    touch(rowOf(first));
  });
  focusSentence(first, { how: focus.how, scroll: false });
}

/** A field in the row. Enter saves what was typed, and so does a click on another row. */
function write({ within, hiding, side, text, original, hint, save }) {
  const field = make("textarea", { rows: 3, "aria-label": hint, spellcheck: "false", dir: "auto", maxlength: 20000 });
  const box = make("div", { class: "writing" }, field, make("div", { class: "spellings" }));
  const confirm = () => {
    const typed = field.value.trim();
    if (!typed && text)
      return say("A sentence cannot be left empty. To leave it out, cancel and mark it as not text (H).");
    leave();
    if (typed && typed !== text.replace(/\r\n?/g, "\n")) save(typed);
  };
  enter("write", {
    keys: { enter: confirm },
    click: ({ target }) => box.contains(target) || confirm(),
    left() {
      box.remove();
      if (hiding) hiding.hidden = false;
    },
  });
  const restore = () => Object.assign(field, { value: original }).focus();
  prompt(hint, ["Save", "enter", confirm], ...(original ? [["Back to the original", "", restore]] : []));
  if (hiding) hiding.hidden = true;
  within.append(box);
  field.value = text;
  field.focus();
  offerSpellings(field, box.lastChild, () => side);
  field.addEventListener("keydown", (event) => {
    const action = { enter: confirm, escape: leave }[keyOf(event)];
    if (!action) return;
    event.preventDefault();
    action();
  });
}

function correct() {
  const sentence = focus.sentence;
  if (!sentence) return addLine();
  const side = sideOf(sentence);
  const original = detailOf(focus.row).originals?.find(
    ([each, start]) => each === side && start === startOf(sentence),
  )?.[3];
  const save = (text) => {
    send({ kind: "correct", ...about(sentence), text });
    steadily(() => {
      rewrite(sentence, text);
      sentence.classList.add("corrected");
      touch(rowOf(sentence));
    });
  };
  write({
    within: sentence,
    hiding: wordsOf(sentence),
    side,
    text: textOf(sentence),
    original,
    hint: "Correct the text. The original is kept.",
    save,
  });
}

function addLine() {
  const { row, side } = focus;
  if (!isText(row)) return say(NOT_TEXT);
  const save = (text) => {
    send({ kind: "add_line", seen: [seenOf(row)], side, text });
    touch(row);
  };
  write({ within: cellOf(row, side), side, text: "", hint: "Type the line that was dropped.", save });
}

const replaceForm = byId("replace")?.querySelector("form");

async function replace() {
  const { find, replacement, side, whole_words: wholeWords } = replaceForm.elements;
  side.value = focus.side;
  find.value = getSelection().toString().trim() || find.value;
  const answer = ask(byId("replace"));
  find.select();
  saved().then(() => htmx.trigger(replaceForm, "preview"));
  const sentences = Number(await answer);
  const edit = {
    side: Number(side.value),
    find: find.value,
    replacement: replacement.value,
    whole_words: wholeWords.checked,
  };
  if (sentences) send({ kind: "replace", ...edit, sentences }).then(tell);
}

if (replaceForm) {
  // Enter does nothing until the preview is of what the fields now say.
  replaceForm.addEventListener("input", () => replaceForm.querySelector(".primary")?.toggleAttribute("disabled", true));
  for (const field of [byId("find"), byId("replacement")])
    offerSpellings(field, field.nextElementSibling, () => replaceForm.elements.side.value);
}

define("Correct the text", {
  correct: { keys: ["e"], help: "Edit the sentence’s text", edits: true, run: correct },
  "add-line": { keys: ["shift+e"], help: "Add a dropped line to this side", edits: true, run: addLine },
  cut: { keys: ["c"], help: "Cut the sentence in two", edits: true, run: cut },
  join: { keys: ["shift+c"], help: "Join the sentence to the next", edits: true, run: join },
  replace: { keys: ["r"], help: "Find and replace", edits: true, anywhere: true, run: replace },
});
