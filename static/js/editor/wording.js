// Work on the sentences themselves: cut, join, correct, add a line, find and replace.

import { ask } from "./accepting.js";
import { define, enter, leave, prompt } from "./commands.js";
import { complain } from "./connection.js";
import { focus, focusSentence, sentenceInFocus } from "./focus.js";
import { group, regroup } from "./foresee.js";
import { joinedText, placeOfCut, showAdded, showCorrected, showCut, showJoined } from "./foresee-text.js";
import { keyOf } from "./keys.js";
import { together } from "./linking.js";
import { byId, make, say, setup, tell } from "./page.js";
import { saved, send, sendNow } from "./queue.js";
import {
  NOT_TEXT,
  allRows,
  cellOf,
  isText,
  pointsIn,
  rowBeside,
  rowOf,
  seenOf,
  sentenceAt,
  sentencesOf,
  sideOf,
  spanOf,
  startOf,
  textOf,
  wordsOf,
} from "./rows.js";
import { offerSpellings } from "./spelling.js";
import { shown } from "./window.js";

const WORD = new RegExp(setup.wholeWord, "gu");
const about = (sentence, ...more) => ({
  seen: [rowOf(sentence), ...more].map(seenOf),
  side: sideOf(sentence),
  start: startOf(sentence),
});

/** Why a text cannot take the place of these, if it cannot. One that is too long already may still be mended. */
function tooLong(text, ...replaced) {
  const [length, ...before] = [text, ...replaced].map((each) => [...each].length);
  const [most, has] = [setup.sentenceLength, length].map((count) => count.toLocaleString("en"));
  return length > Math.max(setup.sentenceLength, ...before) && `A sentence can have ${most} characters, not ${has}.`;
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
  const edit = { kind: "cut", ...about(sentence), at: pointsIn(textOf(sentence), units) };
  const place = placeOfCut(sentence, units);
  if (!place) return sendNow(edit).catch(complain);
  send(edit);
  showCut(sentence, units, place);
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
  const problem = tooLong(joinedText(first, second), textOf(first), textOf(second));
  if (problem) return say(problem);
  const others = rowOf(second) === focus.row ? [] : [rowOf(second)];
  send({ kind: "join", ...about(first, ...others) });
  if (others.length) regroup([focus.row, ...others], [group(together([focus.row, ...others]))]);
  showJoined(first, second);
  focusSentence(first, { how: focus.how, scroll: false });
}

/** A field in the row. Enter saves what was typed, and so does a click on another row. */
function write({ within, hiding, side, text, original, hint, save }) {
  const field = make("textarea", { rows: 3, "aria-label": hint, spellcheck: "false", dir: "auto" });
  const box = make("div", { class: "writing" }, field, make("div", { class: "spellings" }));
  const confirm = () => {
    const typed = field.value.trim();
    if (!typed && text)
      return say("A sentence cannot be left empty. To leave it out, cancel and mark it as not text (H).");
    if (tooLong(typed, text)) return say(tooLong(typed, text));
    leave();
    if (typed && typed !== text.replace(/\r\n?/g, "\n")) save(typed);
  };
  enter("write", {
    keys: { enter: confirm },
    click: ({ target }) => box.contains(target) || (rowOf(target) === rowOf(box) ? field.focus() : confirm()),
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
  const save = (text) => {
    send({ kind: "correct", ...about(sentence), text });
    showCorrected(sentence, text);
  };
  write({
    within: sentence,
    hiding: wordsOf(sentence),
    side,
    text: textOf(sentence),
    original: sentence.dataset.original,
    hint: "Correct the text. The original is kept.",
    save,
  });
}

const NO_ROOM = "There is no room for a line here. Add the words to the neighbouring sentence instead.";

function addLine() {
  const { row, side } = focus;
  if (!isText(row)) return say(NOT_TEXT);
  const hasSide = (each) => sentencesOf(each, side).length > 0;
  const holder = hasSide(row) ? row : rowBeside(row, -1, hasSide);
  const previous = holder && sentencesOf(holder, side).at(-1);
  const isFirst = shown.atStart && !rowBeside(row, -1, hasSide, true) && !shown.view.filter;
  if (previous ? sentenceAt(side, spanOf(previous)[1]) : isFirst) return say(NO_ROOM);
  const save = (text) => {
    const edit = { kind: "add_line", seen: [seenOf(row)], side, text };
    // Typed text is always queued, even if its place is among rows that only the server has.
    if (!previous) return send(edit, { shown: false });
    send({ ...edit, after: startOf(previous) });
    showAdded(row, previous, text);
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
  replaceForm.querySelector(".primary")?.toggleAttribute("disabled", true);
  saved().then(() => htmx.trigger(replaceForm, "preview"), complain);
  const sentences = Number(await answer);
  const edit = {
    side: Number(side.value),
    find: find.value,
    replacement: replacement.value,
    whole_words: wholeWords.checked,
  };
  if (sentences) tell(await sendNow({ kind: "replace", ...edit, sentences }));
}

if (replaceForm) {
  // Enter does nothing until the preview is of what the fields now say.
  replaceForm.addEventListener("input", () => replaceForm.querySelector(".primary")?.toggleAttribute("disabled", true));
  for (const field of [byId("find"), byId("replacement")])
    offerSpellings(field, field.nextElementSibling, () => replaceForm.elements.side.value);
}

define("Correct the text", {
  correct: { keys: ["e"], help: "Edit the sentence’s text", edits: true, types: true, run: correct },
  "add-line": { keys: ["shift+e"], help: "Add a dropped line to this side", edits: true, types: true, run: addLine },
  cut: { keys: ["c"], help: "Cut the sentence in two", edits: true, run: cut },
  join: { keys: ["shift+c"], help: "Join the sentence to the next", edits: true, run: join },
  replace: {
    keys: ["r"],
    help: "Find and replace",
    edits: true,
    types: true,
    anywhere: true,
    online: true,
    run: replace,
  },
});
