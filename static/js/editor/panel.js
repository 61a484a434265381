// What is known of the link in focus. All of it came with the row.

import { MARKS } from "./accepting.js";
import { commands, explain, kbd } from "./commands.js";
import { focus, selectedRows } from "./focus.js";
import { byId, counted, make, on, setup } from "./page.js";
import { alternativesOf, labelsOf } from "./picking.js";
import { SIDES, cellOf, detailOf, isText, labelOf, originalOf, sentenceHolding, sideOf } from "./rows.js";

const HEADINGS = {
  unaligned: "Not aligned yet",
  pinned: "Changed, not yet accepted",
  accepted: "✓ Accepted",
  not_text: "Not text",
};
const part = (title, ...content) => make("div", {}, make("h3", {}, title), content);
const capital = (word) => word[0].toUpperCase() + word.slice(1);

function standing(row) {
  const { state, sure } = row.dataset;
  const { accepted, reasons = [], comment } = detailOf(row);
  const heading =
    HEADINGS[state] ?? (sure ? `${sure} sure${"doubtful" in row.dataset ? ": doubtful" : ""}` : "Proposed");
  return make(
    "div",
    {},
    make("h2", {}, heading),
    state === "accepted" && accepted && make("p", { class: "muted" }, accepted),
    reasons.length > 0 &&
      make(
        "ul",
        {},
        reasons.map((reason) => make("li", {}, reason)),
      ),
    (comment || "flagged" in row.dataset) && make("p", { class: "comment" }, `⚑ ${comment || "Flagged"}`),
  );
}

function alternative({ picks, confidence }, at) {
  const glimpse = ({ side, text }) => make("span", { class: "glimpse", lang: setup.langs[side] }, `+ ${text}`);
  const sure = confidence === null ? "" : confidence < 0.01 ? "<1%" : `${Math.round(confidence * 100)}%`;
  const head = [
    setup.canEdit && kbd(`${at + 1}`),
    make("span", {}, labelsOf(picks)),
    make("span", { class: "muted push" }, sure),
  ];
  const warning =
    picks.some(({ settled }) => settled) && make("span", { class: "glimpse" }, "Reopens an accepted link");
  const attributes = {
    class: "choice",
    "data-command": `alternative-${at + 1}`,
    disabled: setup.canEdit ? undefined : "",
  };
  return make(
    "button",
    attributes,
    make("span", { class: "row" }, head),
    picks.filter(({ own }) => !own).map(glimpse),
    warning,
  );
}

function opinion([name, agrees, ...sides]) {
  const label = (side, [start]) => {
    const sentence = sentenceHolding(start * 2 + side);
    return { side, start, label: sentence ? labelOf(sentence) : "a distant sentence" };
  };
  return make(
    "li",
    {},
    `${name}: ${agrees ? "agrees" : labelsOf(SIDES.flatMap((side) => sides[side].map((span) => label(side, span))))}`,
  );
}

function original(sentence) {
  const text = originalOf(sentence);
  return make(
    "p",
    {},
    make("span", { class: "muted" }, `${labelOf(sentence)} `),
    text ? make("span", { lang: setup.langs[sideOf(sentence)] }, text) : "was added by hand.",
  );
}

function marks(row) {
  const button = (name) => {
    const chosen = row.dataset.mark === name;
    return make("button", { "aria-pressed": chosen, "data-command": `mark-${name}` }, capital(name));
  };
  return part(["Mark the translation ", kbd("q")], make("div", { class: "marks" }, MARKS.map(button)));
}

function draw() {
  const row = focus.row;
  if (!row?.isConnected) return byId("about").replaceChildren();
  const selected = selectedRows().length;
  const { methods = [] } = detailOf(row);
  const originals = [...row.querySelectorAll(".corrected")];
  const alternatives = selected > 1 ? [] : alternativesOf(row);
  const parts = [
    selected > 1 ? make("h2", {}, `${counted(selected, "row")} selected`) : standing(row),
    alternatives.length > 0 && part("Or else", alternatives.map(alternative)),
    methods.length > 0 && part("The best methods", make("ul", {}, methods.map(opinion))),
    originals.length > 0 && part("Before it was corrected", originals.map(original)),
    setup.canEdit && isText(row) && marks(row),
  ];
  byId("about").replaceChildren(...parts.filter(Boolean));
}

let handles = [];

/** For the mouse: the commonest corrections, on the row itself. */
function placeHandles() {
  const row = focus.row;
  if (handles[0]?.closest(".link") === row) return;
  for (const handle of handles) handle.remove();
  if (!row || !setup.canEdit || !isText(row)) return (handles = []);
  const handle = (cell, name, sign) => {
    const button = make(
      "button",
      { class: "handle", tabindex: -1, "data-command": name, "aria-label": commands.get(name).help },
      sign,
    );
    explain(button, commands.get(name));
    return cell.appendChild(button);
  };
  const filled = SIDES.map((side) => cellOf(row, side)).filter((cell) => cell.querySelector(".sentence"));
  handles = [
    handle(row.children[1], "merge", "+"),
    ...filled.flatMap((cell) => [handle(cell, "push-up", "↑"), handle(cell, "push-down", "↓")]),
  ];
}

on("focus", draw);
on("focus", placeHandles);
on("restated", (rows) => rows.includes(focus.row) && queueMicrotask(draw));
