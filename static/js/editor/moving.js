// Moving about. Within the rows that the page holds, none of it needs the server.

import { activity, define } from "./commands.js";
import { focus, focusSentence, isInView, scroller, setFocus, visibleRange } from "./focus.js";
import { announce, asked, byId, debounced, on, say, setup } from "./page.js";
import { link } from "./queue.js";
import {
  allRows,
  grid,
  keyOfRow,
  keyOfSentence,
  rowBeside,
  rowOf,
  sentenceHolding,
  sentencesOf,
} from "./rows.js";
import { showing, view } from "./switches.js";
import { howMet, reopen, setFilter, travel } from "./travel.js";
import { markUnseen, shown, unfold } from "./window.js";

const FARTHEST = 2 ** 31 - 2;
const isWanted = (row) => !row.classList.contains("context");

function walk(by, from = focus.row) {
  const row = rowBeside(from, by, activity.mode ? undefined : isWanted, true);
  setFocus(row ?? from, { how: row ? howMet() : focus.how });
  return row;
}

/** Move on from a row that has been dealt with. */
export function step(by, from) {
  const row = walk(by, from);
  if (row) announce("carried", row);
  return row;
}

export function jump(row, options) {
  if (!isInView(row)) markUnseen(row);
  setFocus(row, options);
}

/** Go to the character that a key names. */
export function goTo(key, how = "singly") {
  const sentence = !activity.journeys && sentenceHolding(key);
  if (sentence) return jump(rowOf(sentence), { sentence, how });
  setFilter("");
  return travel(() => ({ at: key }), how);
}

function turnPage(by) {
  scroller.scrollTop += by * scroller.clientHeight * 0.8;
  const rows = allRows();
  const [first, last] = visibleRange(rows);
  const row = rows[(first + last) >> 1];
  markUnseen(row);
  setFocus(row, { how: howMet(), scroll: false });
}

function toEnd(by) {
  if (by > 0 ? shown.atEnd : shown.atStart)
    return jump(
      allRows()
        .filter(isWanted)
        .at(by > 0 ? -1 : 0),
      { how: howMet() },
    );
  const last = { seek: showing.filter, before: { place: String(2n ** 62n) } };
  return travel(() => (by > 0 && showing.filter ? last : { at: (by > 0 ? FARTHEST : 0) + view().lead }));
}

export function stepSentence(by) {
  const sentences = sentencesOf(focus.row, focus.side);
  const within = sentences[sentences.indexOf(focus.sentence) + by];
  const row = rowBeside(focus.row, by, (each) => sentencesOf(each, focus.side).length, true);
  focusSentence(within ?? (row && sentencesOf(row, focus.side).at(by > 0 ? 0 : -1)), {
    how: within ? focus.how : howMet(),
  });
}

const toSide = (side) => setFocus(focus.row, { side, anchor: focus.anchor, how: focus.how });
const select = (by) =>
  setFocus(rowBeside(focus.row, by) ?? focus.row, { anchor: focus.anchor ?? focus.row, how: focus.how });

/** The gap whose button was pressed, or else the nearest on the screen. */
export function gapMeant(event, selector = ".gap") {
  const distance = (gap) => Math.abs(gap.getBoundingClientRect().top - focus.row.getBoundingClientRect().bottom);
  const gaps = [...grid.querySelectorAll(selector)]
    .filter(isInView)
    .sort((one, other) => distance(one) - distance(other));
  return event?.target.closest(".gap") ?? gaps[0] ?? say("Nothing is folded away here.");
}

define("Move", {
  down: { keys: ["down", "j"], help: "Next row", run: () => walk(1) },
  up: { keys: ["up", "k"], help: "Previous row", run: () => walk(-1) },
  left: { keys: ["left"], help: "Left side", run: () => toSide(0) },
  right: { keys: ["right"], help: "Right side", run: () => toSide(1) },
  "next-sentence": { keys: ["."], help: "Next sentence of this side", run: () => stepSentence(1) },
  "previous-sentence": { keys: [","], help: "Previous sentence", run: () => stepSentence(-1) },
  "select-down": { keys: ["shift+down"], help: "Select a stretch, downwards", run: () => select(1) },
  "select-up": { keys: ["shift+up"], help: "Select a stretch, upwards", run: () => select(-1) },
  deselect: { keys: ["escape"], run: () => setFocus(focus.row, { how: focus.how, scroll: false }) },
  "page-down": { keys: ["pagedown"], run: () => turnPage(1) },
  "page-up": { keys: ["pageup"], run: () => turnPage(-1) },
  start: { keys: ["home"], help: "Start of the document", run: () => toEnd(-1) },
  end: { keys: ["end"], help: "End of the document", run: () => toEnd(1) },
});

define("Find", {
  filter: {
    keys: ["v"],
    help: "Show the next filter",
    anywhere: true,
    online: true,
    run() {
      const { options, selectedIndex } = byId("filter");
      setFilter(options[(selectedIndex + 1) % options.length].value);
      return reopen();
    },
  },
  unfold: {
    keys: ["o"],
    help: "Open the rows that are folded away",
    online: true,
    run(event) {
      const gap = gapMeant(event);
      return gap && unfold(gap);
    },
  },
  address: {
    keys: ["shift+l"],
    help: "Copy this row’s address",
    async run() {
      keepAddress();
      const copied = await navigator.clipboard?.writeText(new URL(`?${rowQuery()}`, location).href).then(
        () => true,
        () => false,
      );
      say(copied ? "This row’s address is copied." : "The address bar now has this row’s address.");
    },
  },
});

byId("filter").addEventListener("change", ({ target }) => {
  setFilter(target.value);
  grid.focus({ preventScroll: true });
  reopen();
});

function rowQuery() {
  const query = new URLSearchParams(focus.row ? { at: keyOfSentence(focus.row.querySelector(".sentence")) } : {});
  if (showing.filter) query.set("show", showing.filter);
  return query;
}

/** With the person's place in a review queue, which must outlive Back and a reload. */
function keepAddress() {
  const query = rowQuery();
  for (const name of ["queue", "entry"]) if (asked.has(name)) query.set(name, asked.get(name));
  history.replaceState(null, "", `?${query}`);
}

export function leaveQueue() {
  for (const name of ["queue", "entry"]) asked.delete(name);
  keepAddress();
}

const keepAddressSoon = debounced(200, keepAddress);
addEventListener("beforeunload", keepAddress);

on("focus", () => {
  if (focus.row) link.bookmark = keyOfRow(focus.row);
  keepAddressSoon();
});
