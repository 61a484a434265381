// The word links of the link in focus. Every change is saved at once, through the editor's queue.

import { editor } from "../editor/api.js";
import { Links } from "./links.js";
import { MatrixView } from "./matrix.js";
import { element, TextView } from "./text.js";

const dialog = document.getElementById("words");
const part = (name) => document.getElementById(`words-${name}`);
const langs = [dialog.dataset.sourceLang, dialog.dataset.targetLang];

const STATES = {
  none: ["Not linked yet", ""],
  proposed: ["Proposed", ""],
  partial: ["Needs another look", "warning"],
  changed: ["Changed, not yet accepted", "info"],
  accepted: ["Accepted", "success"],
};
const CHANGES = ["link", "unlink", "possible", "pick", "pickAlone", "accept"];
const EDITS = ["link", "unlink", "possible", "accept", "undo", "redo"];
const NEED_SERVER = ["next", "previous", "undo", "redo"];
const LARGEST_MATRIX = 40_000;
const TIME_TO_SEE = 350;
const UNSEEN = "These words have only just appeared. Have a look at them first.";

let pair = null;
let view = null;
let wantsMatrix = false;
let turn = Promise.resolve();
let round = 0;

// Keys are taken in order. One that would change words which were not yet shown when it was pressed is dropped, and so
// are all that stand behind one which the server kept waiting.
function inTurn(action) {
  const askedIn = round;
  turn = turn
    .then(() => askedIn === round && action())
    .catch((error) => {
      round++;
      complain(error.message);
    });
}

function clear() {
  pair = null;
  part("view").replaceChildren();
  part("state").textContent = part("hint").textContent = "";
}

function notify(message, tone) {
  Object.assign(part("problem"), { textContent: message ?? "", hidden: !message, className: `notice ${tone}` });
}

const complain = (message) => notify(message, "error");

async function load() {
  await editor.saved();
  const { key } = editor.current();
  const answer = editor.waitFor(editor.request(dialog.dataset.url.replace(/0\/$/, `${key}/`)));
  answer.catch(clear); // or the words of one link would stand for another's
  const { source, target, links, can_edit, ...rest } = await answer;
  const cursor = pair?.key === key && String(pair.words) === String([source, target]) && view.cursor;
  pair = { ...rest, key, words: [source, target], links: new Links(links), canEdit: can_edit, shownAt: performance.now() };
  draw(cursor);
}

function draw(cursor) {
  const cells = pair.words[0].length * pair.words[1].length;
  const matrix = wantsMatrix && cells > 0 && cells <= LARGEST_MATRIX;
  view = new (matrix ? MatrixView : TextView)(pair, langs, changed);
  if (cursor) view.cursor = cursor;
  dialog.querySelector("[data-does=matrix]").ariaPressed = matrix;
  part("view").replaceChildren(view.element);
  changed(false);
}

function changed(toSave) {
  if (toSave) save(false);
  const [label, tone] = STATES[pair.state];
  Object.assign(part("state"), { textContent: label, className: `badge ${tone}` });
  part("broken").hidden = !pair.broken.length;
  part("broken").firstElementChild.replaceChildren(
    ...pair.broken.flatMap((words, number) => [number ? "; " : "", spoken(words, 0), " – ", spoken(words, 1)]),
  );
  const alone = pair.words.some((words) => !words.length);
  part("hint").textContent = alone ? "This has no counterpart, so there are no words to link." : view.hint;
  view.paint();
  view.focus();
}

function spoken(words, side) {
  return element("span", { lang: langs[side] }, [words[side]]);
}

function save(accept) {
  pair.state = accept || pair.state === "accepted" ? "accepted" : "changed";
  const sent = editor.send({ kind: "words", seen: [pair.seen], links: String(pair.links), accept });
  return sent.then(({ ok, message }) => {
    if (!ok && dialog.open) inTurn(() => load().then(() => complain(message)));
    return ok;
  });
}

function edit(name) {
  if (!pair?.canEdit) return;
  const before = String(pair.links);
  complain(view[name]());
  changed(String(pair.links) !== before);
}

async function step(direction) {
  await editor.saved();
  if (!dialog.open) return;
  editor.run(direction);
  await load();
}

async function reverse(kind) {
  if (!pair?.canEdit) return;
  const sent = editor.sendNow({ kind });
  const { ok, key, message } = await editor.waitFor(sent).catch((refusal) => {
    // If it had already left when the server fell silent, its outcome is still to be shown.
    sent.then(() => dialog.open && inTurn(load)).catch(() => {});
    throw refusal;
  });
  if (typeof key === "number") await editor.goTo(key);
  await load();
  notify(message, ok ? "info" : "error"); // it may have been a change to the rows behind the panel
}

const ACTIONS = {
  link: () => edit("link"),
  unlink: () => edit("unlink"),
  possible: () => edit("possible"),
  pick: () => pair && view.pick(),
  pickAlone: () => pair && view.pick(view.cursor, true),
  up: () => pair && view.move(-1, 0),
  down: () => pair && view.move(1, 0),
  left: () => pair && view.move(0, -1),
  right: () => pair && view.move(0, 1),
  next: () => step("down"),
  previous: () => step("up"),
  undo: () => reverse("undo"),
  redo: () => reverse("redo"),
  letGo: () => (pair && view.letGo() ? changed(false) : dialog.close()),
  matrix() {
    wantsMatrix = !wantsMatrix;
    if (pair) draw();
  },
  async accept() {
    if (!pair?.canEdit) return;
    if (view.hasUnlinkedPicks) return complain("Press Enter to link the picked words, or Esc to let them go.");
    const nothingToAccept = pair.words.some((words) => !words.length) && !pair.broken.length;
    const sent = nothingToAccept || save(true);
    changed(false);
    const isSaved = await editor.waitFor(sent).catch(() => {
      throw new Error("Going on to the next link must wait for the server.");
    });
    if (isSaved) await step("down");
  },
};

const KEYS = {
  enter: "link", l: "link", x: "unlink", delete: "unlink", backspace: "unlink", p: "possible", a: "accept",
  space: "pick", "shift+space": "pickAlone", m: "matrix", j: "next", k: "previous", w: "close", escape: "letGo",
  up: "up", down: "down", left: "left", right: "right",
  "ctrl+z": "undo", "ctrl+shift+z": "redo", "ctrl+y": "redo",
};

function act(name, { repeat, detail }) {
  const seen = pair;
  // A key that is held down, or a double click, is one change.
  if (EDITS.includes(name) && (repeat || detail > 1)) return;
  if (name === "close" || (name === "letGo" && !pair)) return dialog.close();
  const online = NEED_SERVER.includes(name);
  const objection = editor.hindrance({ online, edits: pair?.canEdit && EDITS.includes(name), repeats: true });
  if (objection) return complain(objection);
  if (name === "accept" && performance.now() - seen?.shownAt < TIME_TO_SEE) return complain(UNSEEN);
  inTurn(() => {
    if (CHANGES.includes(name) && pair !== seen) return complain(UNSEEN);
    complain();
    return ACTIONS[name]();
  });
}

dialog.addEventListener("keydown", (event) => {
  const name = KEYS[editor.keyOf(event)];
  const pressesButton = event.target.dataset.does && ["Enter", " "].includes(event.key);
  if (!name || pressesButton) return;
  event.preventDefault();
  event.stopPropagation();
  act(name, event);
});

dialog.addEventListener("click", (event) => {
  const name = event.target.closest("[data-does]")?.dataset.does;
  if (name) act(name, event);
});

editor.addCommand({
  name: "words",
  key: "w",
  label: "Words",
  help: "See and correct which words translate which",
  edits: false,
  online: true,
  run() {
    clear();
    complain();
    dialog.showModal();
    dialog.focus();
    inTurn(load);
  },
});
