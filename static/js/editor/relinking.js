// The mode in which sentences are picked, near or far, to be linked or anchored.

import { activity, define, enter, leave, prompt, run } from "./commands.js";
import { focus, focusSentence, selectedRows, setFocus } from "./focus.js";
import { stepSentence } from "./moving.js";
import { on, say, setup } from "./page.js";
import { bySide, elementOf, labelsOf, meant, pickOf, settle } from "./picking.js";
import { NOT_TEXT, bothSidesOf, grid, isText, keyOfSentence, rowOf, sideOf } from "./rows.js";

const PASSES = [
  ...["left", "right", "page-down", "page-up", "start", "end", "next-sentence", "previous-sentence"],
  ...["search", "close-search", "unfold", "help"],
];

/**
 * `picks` are what the person chose, and `others` the rest of the link that they began from. A click adds to that link.
 * The arrows, Space and a search look for other partners instead. `adding` says which of the two came first.
 */
let state = null;

export const isPicking = () => activity.mode?.name === "relink";

const isSame = (one, other) => one.side === other.side && one.start === other.start;
const without = (picks, unwanted) => picks.filter((pick) => !unwanted.some((each) => isSame(each, pick)));
const withOthers = (picks) => [...picks, ...without(state.others, picks)];
const hasBothSides = (picks) => bySide(picks).every((side) => side.length);
const cursor = () => focus.sentence && keyOfSentence(focus.sentence);
const keepsOthers = () => state.adding ?? cursor() === state.firstCursor;
const ticked = () => (keepsOthers() ? withOthers(state.picks) : state.picks);

/** With nothing picked on its side, the sentence under the cursor is meant. */
const withCursor = (picks) =>
  picks.some(({ side }) => side === focus.side) || !focus.sentence ? picks : [...picks, pickOf(focus.sentence)];

export function togglePick(pick, adding = false) {
  state.adding ??= adding;
  if (ticked().some((each) => isSame(each, pick))) {
    state.picks = without(state.picks, [pick]);
    state.others = without(state.others, [pick]);
  } else state.picks.push(pick);
  draw();
}

/** A replacement where the link is being added to, and the other way round. Nothing if that comes to the same. */
function secondOffer() {
  const [first, alone] = [ticked(), state.picks].map(withCursor);
  const second = keepsOthers() ? alone : withOthers(alone);
  return hasBothSides(second) && second.length !== first.length ? second : null;
}

function finish(kind, picks) {
  if (kind === "no_counterpart" && !picks.length) return say("Pick a sentence first.");
  if (kind !== "no_counterpart" && !hasBothSides(picks)) return say("Pick at least one sentence on each side.");
  const { how } = state;
  leave();
  settle(kind, picks, how);
}

const link = () => finish(state.purpose, withCursor(ticked()));
const linkSecond = () => secondOffer() && finish("relink", secondOffer());
const anchor = () => finish("anchor", withCursor(state.picks));
const noCounterpart = () => finish("no_counterpart", state.picks);
const search = () => run("search");

function draw() {
  for (const sentence of grid.querySelectorAll(".picked")) sentence.classList.remove("picked");
  if (!state) return;
  for (const pick of ticked()) elementOf(pick)?.classList.add("picked");
  const labels = labelsOf(withCursor(ticked()));
  if (state.purpose === "anchor") {
    const buttons = [
      [`Anchor ${labels}`, "enter", anchor],
      ["Search", "/", search],
    ];
    return prompt("Click the sentences that correspond, or use the arrows and Space.", ...buttons);
  }
  const second = secondOffer();
  prompt(
    "A click, or Space, adds or removes one.",
    [`Link ${labels}`, "enter", link],
    ...(second ? [[`${keepsOthers() ? "Only" : "All of"} ${labelsOf(second)}`, "shift+enter", linkSecond]] : []),
    ["Anchor", "p", anchor],
    [`No counterpart for ${state.picks.map(({ label }) => label).join(", ") || "…"}`, "x", noCounterpart],
    ["Search", "/", search],
  );
}

function startPicking(purpose, sentences, others = []) {
  const move = (by) => () => stepSentence(by);
  enter("relink", {
    keys: {
      ...{ down: move(1), j: move(1), up: move(-1), k: move(-1), enter: link, l: link, p: anchor, "/": search },
      ...(purpose === "relink" && { "shift+enter": linkSecond, x: noCounterpart }),
      space: () => focus.sentence && togglePick(pickOf(focus.sentence)),
    },
    passes: PASSES,
    click({ target }) {
      const sentence = target.closest(".sentence");
      if (!sentence) return;
      if (!isText(rowOf(sentence))) return say(NOT_TEXT);
      focusSentence(sentence, { scroll: false });
      togglePick(pickOf(sentence), true);
    },
    left() {
      state = null;
      draw();
    },
  });
  state = { purpose, how: focus.how, picks: sentences.map(pickOf), others: others.map(pickOf), firstCursor: cursor() };
  draw();
}

function relink(purpose) {
  if (!isText(focus.row)) return say(NOT_TEXT);
  const sentences = meant();
  const isLink = purpose === "relink" && selectedRows().length === 1;
  const others = isLink ? bothSidesOf(focus.row).flat() : [];
  setFocus(focus.row, { side: 1 - sideOf(sentences[0]), how: focus.how });
  startPicking(purpose, sentences, others);
}

on("rows", () => state && draw());
on("focus", () => state && draw());
on("label-clicked", (sentence) => setup.canEdit && isText(rowOf(sentence)) && startPicking("relink", [sentence]));

define("Correct a link", {
  relink: { keys: ["l"], help: "Relink: pick any sentences and link them", edits: true, run: () => relink("relink") },
  anchor: { keys: ["p"], help: "Anchor: say that two points correspond", edits: true, run: () => relink("anchor") },
});
