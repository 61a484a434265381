// Edits of sentences picked from anywhere: relink, alternatives, no counterpart, anchors and lines that are not text.

import { define, run } from "./commands.js";
import { complain } from "./connection.js";
import { focus, selectedRows, sentenceInFocus, setFocus } from "./focus.js";
import { group, leftBehind, regroup, singles } from "./foresee.js";
import { stayOn, together } from "./linking.js";
import { goTo } from "./moving.js";
import { say, setup, tell } from "./page.js";
import { send, sendNow } from "./queue.js";
import { NOT_TEXT, SIDES, detailOf, isText, labelOf, rowOf, seenOf, sentenceAt, sideOf, spanOf, textOf } from "./rows.js";

/** A pick outlives its row's stay in the page, so it carries the link that held it. */
export function pickOf(sentence) {
  const [start, end] = spanOf(sentence);
  return {
    side: sideOf(sentence),
    start,
    end,
    label: labelOf(sentence),
    text: textOf(sentence),
    seen: seenOf(rowOf(sentence)),
  };
}

export const elementOf = ({ side, start }) => sentenceAt(side, start);
export const bySide = (picks) =>
  SIDES.map((side) => picks.filter((pick) => pick.side === side).sort((one, other) => one.start - other.start));
export const labelsOf = (picks) =>
  bySide(picks)
    .map((side) => side.map(({ label }) => label).join(", ") || "nothing")
    .join(" ↔ ");

const OUTCOMES = {
  relink: (sides, how) => [group(sides, "accepted", how)],
  anchor: (sides) => [group(sides)],
  no_counterpart: (sides, how) => singles(sides, "accepted", how),
  not_text: (sides) => singles(sides, "not_text"),
};

const tellIfReopened = (result) => result.message?.includes("reopened") && tell(result);

/** Some of the sentences are not in the page, so only the server can show the outcome. */
async function settleAfar(edit) {
  const result = await sendNow(edit);
  tellIfReopened(result);
  if (typeof result.key === "number") goTo(result.key, edit.how);
}

export function settle(kind, picks, how = focus.how) {
  const sentences = picks.map(elementOf);
  if (sentences.some((sentence) => sentence && !isText(rowOf(sentence)))) return say(NOT_TEXT);
  const holders = picks.map((pick, at) => (sentences[at] ? seenOf(rowOf(sentences[at])) : pick.seen));
  const seen = [...new Map(holders.map((link) => [JSON.stringify([link.source, link.target]), link])).values()];
  const [source, target] = bySide(picks).map((side) => side.map(({ start, end }) => [start, end]));
  const edit = { kind, seen, source, target, how };
  if (!sentences.every(Boolean)) return settleAfar(edit).catch(complain);
  send(edit).then(tellIfReopened);
  const rows = [...new Set(sentences.map(rowOf))];
  const sides = SIDES.map((side) => sentences.filter((sentence) => sideOf(sentence) === side));
  const made = OUTCOMES[kind](sides, how);
  const row = regroup(rows, [...made, ...leftBehind(rows, sentences)])[made.length - 1];
  if (row.contains(focus.sentence)) stayOn(row);
  else setFocus(row, { how });
}

/** The sentence in focus or, of a selected stretch, this side's. */
export function meant() {
  const rows = selectedRows().filter(isText);
  if (rows.length < 2) return [sentenceInFocus()];
  const sides = together(rows);
  return sides[focus.side].length ? sides[focus.side] : sides[1 - focus.side];
}

const wholeRows = () => together(selectedRows().filter(isText)).flat();

/** The row's ranked alternatives, as far as their sentences are still as they were. */
export function alternativesOf(row) {
  const { alternatives = [], distant = [] } = detailOf(row);
  const find = (side, [start, end]) => {
    const sentence = sentenceAt(side, start);
    const pick = sentence
      ? isText(rowOf(sentence)) && pickOf(sentence)
      : distant.find((each) => each.side === side && each.start === start);
    return (
      pick?.end === end && {
        ...pick,
        own: row.contains(sentence ?? null),
        settled: sentence && rowOf(sentence).dataset.state === "accepted",
      }
    );
  };
  if (row.dataset.state === "accepted") return [];
  return alternatives
    .map((rival) => ({
      picks: SIDES.flatMap((side) => rival[side].map((span) => find(side, span))),
      confidence: rival[2],
    }))
    .filter(({ picks }) => picks.every(Boolean));
}

function takeAlternative(number) {
  const alternative = alternativesOf(focus.row)[number - 1];
  if (alternative) settle("relink", alternative.picks);
  else say(`This link has no alternative ${number}.`);
}

define("Correct a link", {
  ...Object.fromEntries(
    [1, 2, 3, 4, 5].map((number) => [
      `alternative-${number}`,
      {
        keys: [`${number}`],
        help: number === 1 ? "Take a ranked alternative" : "",
        accepts: true,
        offered: setup.proposals,
        run: () => takeAlternative(number),
      },
    ]),
  ),
  "no-counterpart": {
    keys: ["x"],
    help: "This sentence, or this side of the stretch, has no counterpart",
    accepts: true,
    run: () => settle("no_counterpart", meant().map(pickOf)),
  },
  "no-counterparts": {
    keys: ["shift+x"],
    help: "Neither side has a counterpart",
    accepts: true,
    run: () => (isText(focus.row) ? settle("no_counterpart", wholeRows().map(pickOf)) : say(NOT_TEXT)),
  },
});

define("Correct the text", {
  "not-text": {
    keys: ["h"],
    help: "Not text, such as a running header",
    edits: true,
    run: () =>
      isText(focus.row)
        ? settle("not_text", (selectedRows().length > 1 ? wholeRows() : meant()).map(pickOf))
        : run("unaccept"),
  },
});
