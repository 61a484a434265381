// The page holds a bounded window on the layer. This moves the window, and brings it up to date.

import { waitFor } from "./connection.js";
import { focus, focusSentence, scroller, setFocus, steadily, visibleRange } from "./focus.js";
import { announce, byId, on, setup } from "./page.js";
import {
  allRows,
  bothSidesOf,
  edgeOf,
  grid,
  isRow,
  keyOfRow,
  keyOfSentence,
  parseRows,
  rowOf,
  sentenceHolding,
  shapeOf,
  stretches,
  textOf,
} from "./rows.js";
import { post } from "./server.js";
import { view } from "./switches.js";

const [KEPT_ABOVE, KEPT_BELOW, MOST_ROWS, MOST_WHILE_SELECTING] = [25, 70, 200, 500];
const [FIRST, LAST] = [{ place: "0" }, { place: String(2n ** 62n) }];

/** `revision` and `view` are as the rows show them. `epoch` counts changes to them, so that a late answer is noticed. */
export const shown = {
  atStart: setup.window.at_start,
  atEnd: setup.window.at_end,
  revision: setup.layer.revision,
  view: view(),
  behind: false,
  epoch: 0,
};

on("rows", () => shown.epoch++);

/** Rows that the person has not had time to see must not be accepted by a key already on its way. */
export const markUnseen = (row) => (row.appearedAt = performance.now());

/** A row that is being cut, split or written in holds the person's unfinished work, and must stay as it is. */
export const isMidEdit = () => ["cut", "split", "write"].includes(document.body.dataset.mode);

export function describePage() {
  const held = stretches();
  const edges = held.map((rows) => [edgeOf(rows[0]), edgeOf(rows.at(-1))]);
  if (edges.length && !shown.view.filter) {
    if (shown.atStart) edges[0][0] = FIRST;
    if (shown.atEnd) edges.at(-1)[1] = LAST;
  }
  const versions = Object.fromEntries(
    held.flat().map((row) => [keyOfRow(row), row.foreseen ? null : Number(row.dataset.version)]),
  );
  return { held, epoch: shown.epoch, body: { view: shown.view, stretches: edges, versions } };
}

/** Make the page as the server says it is. Returns false if the page has changed since it was described. */
export function catchUp(described, { page, layer }) {
  if (described.epoch !== shown.epoch || isMidEdit()) return false;
  const old = new Map(described.held.flat().map((row) => [keyOfRow(row), row]));
  const drawn = new Map(parseRows(page.html).map((row) => [keyOfRow(row), row]));
  const wanted = page.stretches.map((stretch) =>
    stretch.map(([key]) => drawn.get(key) ?? old.get(key)).filter(Boolean),
  );
  for (const [key, place] of page.stretches.flat()) if (old.has(key)) old.get(key).dataset.place = place;
  const changed = [...drawn].filter(([key, row]) => isNews(old.get(key), row)).map(([, row]) => row);
  const [had, kept] = [described.held.flat(), wanted.flat()];
  if (had.length !== kept.length || had.some((row, at) => row !== kept[at])) {
    steadily(() => wanted.forEach((rows, at) => arrange(described.held[at], rows, new Set(kept))));
  }
  for (const row of changed) {
    row.classList.add("changed");
    markUnseen(row);
  }
  Object.assign(shown, { revision: layer.revision, behind: false });
  announce("loaded");
  fill();
  return true;
}

function isNews(old, row) {
  const words = (each) => bothSidesOf(each).flat().map(textOf).join().replace(/\s+/g, "");
  return !old || shapeOf(old) !== shapeOf(row) || words(old) !== words(row);
}

function arrange(old, rows, kept) {
  const marker = document.createComment("");
  (old.find((row) => row.isConnected) ?? grid.lastChild).before(marker);
  for (const row of old) if (!kept.has(row)) row.remove();
  let previous = marker;
  for (const row of rows) {
    if (previous.nextElementSibling !== row) previous.after(row);
    previous = row;
  }
  marker.remove();
}

async function fetchRows(query) {
  const answer = await post(setup.urls.rows, { view: shown.view, ...query });
  announce("standing", answer.layer);
  return answer;
}

/** Rows from the server, less any that hold a sentence which the page already has. */
function unheld(html) {
  const held = new Set([...grid.querySelectorAll(".sentence")].map(keyOfSentence));
  return parseRows(html).filter(
    (row) => ![...row.querySelectorAll(".sentence")].some((each) => held.has(keyOfSentence(each))),
  );
}

let filling = false;

/** Load ahead of the person, and let go of what is far behind them. */
export async function fill() {
  const rows = allRows();
  if (filling || !rows.length) return;
  const [first, last] = visibleRange(rows);
  const down = !shown.atEnd && rows.length - last < KEPT_BELOW;
  if (!down && (shown.atStart || first >= KEPT_ABOVE)) return;
  const edge = down ? rows.at(-1) : rows[0];
  const key = keyOfRow(edge);
  filling = true;
  const answer = await fetchRows({ [down ? "after" : "before"]: edgeOf(edge) }).catch(() => null);
  filling = false;
  if (!answer) return;
  const now = allRows().at(down ? -1 : 0);
  if (now && keyOfRow(now) === key) {
    const added = unheld(answer.items);
    steadily(() => {
      grid[down ? "append" : "prepend"](...added);
      Object.assign(shown, down ? { atEnd: answer.at_end } : { atStart: answer.at_start });
      trim(down);
    });
    announce("loaded");
    shown.behind ||= answer.layer.revision !== shown.revision;
    if (!added.length && !answer.at_end && !answer.at_start) return;
  }
  fill();
}

function trim(fromTop) {
  const rows = allRows();
  const [first, last] = visibleRange(rows);
  const spare = fromTop ? first - KEPT_ABOVE : rows.length - last - KEPT_BELOW;
  let extra = Math.min(rows.length - MOST_ROWS, spare);
  const keepsSelection = focus.anchor && rows.length <= MOST_WHILE_SELECTING;
  const inUse = keepsSelection ? [focus.anchor, focus.row] : isMidEdit() ? [focus.row] : [];
  for (const element of fromTop ? [...grid.children] : [...grid.children].reverse()) {
    if (isRow(element) && (extra-- <= 0 || inUse.includes(element))) return;
    element.remove();
    shown[fromTop ? "atStart" : "atEnd"] = false;
  }
}

export async function unfold(gap) {
  const [after, before] = [gap.previousElementSibling, gap.nextElementSibling].map(edgeOf);
  const { items } = await waitFor(fetchRows({ after, before, folded: "folded" in gap.dataset }));
  if (!gap.isConnected) return;
  steadily(() => {
    gap.replaceWith(...unheld(items));
    trim(true);
    trim(false);
  });
  announce("loaded");
}

/** Put other rows in the page: round a key (`at`), or round the next match (`seek`). False if there is none. */
export async function open(query, how = "singly") {
  const asked = view();
  const answer = await waitFor(fetchRows({ ...query, view: asked }));
  if (answer.focus === null && query.seek) return false;
  grid.replaceChildren(...parseRows(answer.items));
  Object.assign(shown, { atStart: answer.at_start, atEnd: answer.at_end, revision: answer.layer.revision });
  shown.view = asked;
  announce("loaded");
  allRows().forEach(markUnseen);
  arrive(answer.focus, query.at, how);
  return true;
}

export function arrive(key, at, how) {
  focus.row = null;
  announce("rows");
  if (key === null) return announce("focus");
  const row = byId(`link-${key}`);
  const sentence = at === undefined ? undefined : sentenceHolding(at);
  scroller.scrollTop +=
    row.getBoundingClientRect().top - scroller.getBoundingClientRect().top - scroller.clientHeight * 0.3;
  if (sentence && rowOf(sentence) === row) focusSentence(sentence, { how });
  else setFocus(row, { how });
  fill();
}

scroller.addEventListener("scroll", fill, { passive: true });
