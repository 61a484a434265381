// Moving whole sentences between neighbouring rows: merge, push and split.

import { define, enter, leave, prompt } from "./commands.js";
import { focus, selectedRows, setFocus } from "./focus.js";
import { group, regroup } from "./foresee.js";
import { make, say } from "./page.js";
import { send } from "./queue.js";
import {
  NOT_TEXT,
  SIDES,
  bothSidesOf,
  cellOf,
  detailOf,
  isText,
  rowBeside,
  seenOf,
  sentencesOf,
  spanOf,
  textOf,
} from "./rows.js";

export const together = (rows) => SIDES.map((side) => rows.flatMap((row) => sentencesOf(row, side)));
export const stayOn = (row) => setFocus(row, { how: focus.how, scroll: false });

function neighbour(by) {
  if (!isText(focus.row)) return say(NOT_TEXT);
  return rowBeside(focus.row, by, isText) ?? say(`There is no row ${by > 0 ? "below" : "above"} this one on the page.`);
}

function merge(by) {
  const selected = selectedRows().filter(isText);
  const rows = selected.length > 1 ? selected : [focus.row, neighbour(by)];
  if (!rows[1]) return;
  send({ kind: "merge", seen: rows.map(seenOf) });
  stayOn(regroup(rows, [group(together(rows))])[0]);
}

function push(by) {
  const { row, side } = focus;
  const other = neighbour(by);
  if (!other) return;
  const [giver, taker] = [row, other].map(bothSidesOf);
  if (!giver[side].length) return say("This side has no sentence to push.");
  send({ kind: "push", seen: [row, other].map(seenOf), side, which: by > 0 ? "last" : "first" });
  taker[side].push(by > 0 ? giver[side].pop() : giver[side].shift());
  stayOn(regroup([row, other], [group(giver), group(taker)])[0]);
}

/** How many sentences of each side the first part keeps: as a ranked alternative has it, or else by length. */
function likeliestBoundary(row, sides) {
  const sizes = sides.map((sentences) => sentences.length);
  const rivals = (detailOf(row).alternatives ?? []).map(([source, target]) => JSON.stringify([source, target]));
  const rank = (part) => rivals.indexOf(JSON.stringify(SIDES.map((side) => part(side).map(spanOf)))) + 1 || 9;
  const share = (side, count) =>
    sides[side].slice(0, count).map(textOf).join("").length / (sides[side].map(textOf).join("").length || 1);
  const cost = (kept) => {
    const ranked = Math.min(
      rank((side) => sides[side].slice(0, kept[side])),
      rank((side) => sides[side].slice(kept[side])),
    );
    return ranked + Math.abs(share(0, kept[0]) - share(1, kept[1]));
  };
  const near = (size) => [...Array(Math.min(size, 12) + 1).keys()];
  const boundaries = near(sizes[0]).flatMap((source) => near(sizes[1]).map((target) => [source, target]));
  return boundaries.filter((kept) => divides(kept, sides)).sort((one, other) => cost(one) - cost(other))[0];
}

const divides = ([source, target], sides) => source + target > 0 && source + target < sides.flat().length;

function splitAt(row, kept) {
  const sides = bothSidesOf(row);
  send({ kind: "split", seen: [seenOf(row)], source: kept[0], target: kept[1] });
  const parts = [
    sides.map((each, side) => each.slice(0, kept[side])),
    sides.map((each, side) => each.slice(kept[side])),
  ];
  const made = regroup(
    [row],
    parts.map((part) => group(part)),
  );
  stayOn(made[0].compareDocumentPosition(made[1]) & Node.DOCUMENT_POSITION_FOLLOWING ? made[0] : made[1]);
}

function split() {
  const row = focus.row;
  const sides = bothSidesOf(row);
  if (sides.flat().length < 2) return say("This row has only one sentence. To cut the sentence itself, press C.");
  if (sides.every((sentences) => sentences.length === 1)) return splitAt(row, [1, 0]);

  const kept = likeliestBoundary(row, sides);
  const slots = SIDES.map((side) =>
    [...Array(sides[side].length + 1).keys()].map((count) => {
      const slot = make("button", {
        class: "slot",
        tabindex: -1,
        "aria-label": `Split after ${count}`,
        onclick: () => place(side, count),
      });
      cellOf(row, side).insertBefore(slot, sides[side][count] ?? null);
      return slot;
    }),
  );
  function place(side, count) {
    kept[side] = Math.max(0, Math.min(count, sides[side].length));
    for (const each of SIDES) slots[each].forEach((slot, at) => slot.setAttribute("aria-pressed", at === kept[each]));
    setFocus(row, { side, how: focus.how, scroll: false });
  }
  function confirm() {
    if (!divides(kept, sides)) return say("Each part needs at least one sentence.");
    leave();
    splitAt(row, kept);
  }
  const nudge = (by) => () => place(focus.side, kept[focus.side] + by);
  const choose = (side) => () => place(side, kept[side]);
  enter("split", {
    keys: {
      up: nudge(-1),
      k: nudge(-1),
      down: nudge(1),
      j: nudge(1),
      left: choose(0),
      right: choose(1),
      enter: confirm,
      s: confirm,
    },
    left: () => slots.flat().forEach((slot) => slot.remove()),
  });
  prompt(
    "What is above the heavy lines becomes one link, and what is below another. Click a line, or use the arrows.",
    ["Split", "enter", confirm],
  );
  choose(sides[focus.side].length < sides[1 - focus.side].length ? 1 - focus.side : focus.side)();
}

define("Correct a link", {
  merge: { keys: ["m"], help: "Merge with the next row", edits: true, run: () => merge(1) },
  "merge-up": { keys: ["shift+m"], help: "Merge with the row above", edits: true, run: () => merge(-1) },
  split: { keys: ["s"], help: "Split this link in two", edits: true, run: split },
  "push-up": { keys: ["alt+up"], help: "Push this side’s first sentence up", edits: true, run: () => push(-1) },
  "push-down": { keys: ["alt+down"], help: "Push this side’s last sentence down", edits: true, run: () => push(1) },
});
