// Show a change at once, as the server is going to make it. The server's own rows then take their place.

import { steadily } from "./focus.js";
import { announce, setup } from "./page.js";
import { SIDES, bothSidesOf, cellOf, detailOf, isRow, keyOfRow, rowOf, sentencesOf, shapeOf, startOf } from "./rows.js";
import { view } from "./switches.js";
import { shown } from "./window.js";

/** Set what a row's data attributes say. `false` removes one. */
export function restate(rows, values) {
  for (const row of rows) {
    row.foreseen = true;
    row.classList.remove("changed");
    for (const [name, value] of Object.entries(values.state ? { doubtful: false, ...values } : values)) {
      if (value === false) delete row.dataset[name];
      else row.dataset[name] = value === true ? "" : value;
    }
  }
  shown.epoch++;
  announce("restated", rows);
}

/** After work inside a row, which leaves it pinned unless it was settled. */
export function touch(row) {
  row.id = `link-${keyOfRow(row)}`;
  for (const name of ["twins", "reasons"]) delete detailOf(row)[name];
  restate([row], { sure: "", ...(["proposed", "unaligned"].includes(row.dataset.state) && { state: "pinned" }) });
}

const inOrder = (sentences) => [...sentences].sort((one, other) => startOf(one) - startOf(other));

export const group = (sides, state = "pinned", how = "") => ({ sides: sides.map(inOrder), state, how });
export const singles = (sides, state, how) =>
  SIDES.flatMap((side) => sides[side].map((sentence) => group(side ? [[], [sentence]] : [[sentence], []], state, how)));

/** The groups that remain of rows once some of their sentences are taken. What has lost its partner is doubtful. */
export function leftBehind(rows, taken) {
  return rows.flatMap((row) => {
    const { state } = row.dataset;
    const sides = bothSidesOf(row).map((sentences) => sentences.filter((sentence) => !taken.includes(sentence)));
    const isWhole = sides.every((sentences) => sentences.length);
    if (isWhole && ["pinned", "accepted"].includes(state)) return group(sides);
    const doubtful = setup.proposals && (state !== "unaligned" || "doubtful" in row.dataset);
    return (isWhole ? [group(sides, "unaligned")] : singles(sides, "unaligned")).map((each) => ({ ...each, doubtful }));
  });
}

/** Replace rows by new groups of their sentences. Returns the new rows. */
export function regroup(rows, groups) {
  const lead = view().lead;
  const firstOf = ({ sides }) => sides[lead][0] ?? sides[1 - lead][0];
  const filled = groups.filter(firstOf);
  let made;
  steadily(() => {
    const homes = new Map(filled.map((each) => [each, rowOf(firstOf(each))]));
    made = filled.map((each) => blankLike(homes.get(each)));
    const firsts = rows.map((row) => row.querySelector(".sentence"));
    const byShape = new Map(rows.map((row) => [shapeOf(row), row]));
    const order = (each) => (each.sides[lead].length ? startOf(firstOf(each)) : 2 ** 32 + startOf(firstOf(each)));
    for (const each of [...filled].sort((one, other) => order(one) - order(other))) {
      const row = made[filled.indexOf(each)];
      for (const side of SIDES) cellOf(row, side).append(...each.sides[side]);
      homes.get(each).before(row);
      row.id = `link-${keyOfRow(row)}`;
      restate([row], { state: each.state, how: each.how, doubtful: each.doubtful ?? false });
    }
    rows.forEach((row, at) => inherit(rowOf(firsts[at]), row));
    for (const row of made) keepStanding(row, byShape.get(shapeOf(row)));
    restate(made, {});
    for (const row of rows) row.remove();
    for (const row of made) if (!sentencesOf(row, lead).length) hangOnPrevious(row, 1 - lead);
  });
  return made;
}

function blankLike(old) {
  const row = old.cloneNode(true);
  for (const element of row.querySelectorAll(".sentence, .handle")) element.remove();
  Object.assign(row.dataset, { detail: "{}", sure: "", mark: "" });
  for (const name of ["flagged", "words"]) delete row.dataset[name];
  row.classList.remove("context");
  row.removeAttribute("aria-selected");
  return row;
}

/** A flag, a comment and a mark go with their link's first sentence. */
function inherit(heir, row) {
  if ("flagged" in row.dataset) heir.dataset.flagged = "";
  heir.dataset.mark ||= row.dataset.mark;
  const comments = new Set([heir, row].map((each) => detailOf(each).comment).filter(Boolean));
  detailOf(heir).comment = [...comments].join("\n");
}

/** A link that was picked just as it stood keeps its confidence if it is accepted, and its acceptance if anchored. */
function keepStanding(row, { dataset: was } = {}) {
  if (was && row.dataset.state === "accepted") row.dataset.sure = was.sure;
  if (was?.state === "accepted" && row.dataset.state === "pinned") restate([row], { state: was.state, how: was.how });
}

/** A row with nothing on the leading side stands after the link that holds the sentence before it. */
function hangOnPrevious(row, side) {
  const start = startOf(sentencesOf(row, side)[0]);
  for (let other = row.previousElementSibling; isRow(other); other = other.previousElementSibling) {
    if (sentencesOf(other, side).some((sentence) => startOf(sentence) < start)) return other.after(row);
  }
}
