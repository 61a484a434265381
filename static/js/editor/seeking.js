// Going to the next link that needs a look: in this document, or along a review queue of the whole corpus.

import { activity, define, kbd } from "./commands.js";
import { focus } from "./focus.js";
import { jump, leaveQueue } from "./moving.js";
import { asked, make, notify, on, say, setup } from "./page.js";
import { confirmServer } from "./queue.js";
import { edgeOf, keyOfRow, rowBeside } from "./rows.js";
import { showing } from "./switches.js";
import { setFilter, travel } from "./travel.js";

const KINDS = {
  doubtful: { words: "doubtful", test: ({ dataset }) => "doubtful" in dataset },
  changed: { words: "changed but not accepted", test: ({ dataset }) => dataset.state === "pinned" },
  flagged: { words: "flagged", test: ({ dataset }) => "flagged" in dataset },
};

// The key of the row to which accepting has carried the focus. Nobody has dealt with it, so it is the next, not the last.
let carriedTo = null;
on("carried", (row) => (carriedTo = keyOfRow(row)));
on("focus", () => (!focus.row || keyOfRow(focus.row) !== carriedTo) && (carriedTo = null));
on("restated", (rows) => rows.includes(focus.row) && (carriedTo = null));

async function seek(name, by) {
  const { words, test } = KINDS[name];
  const stays = by > 0 && carriedTo !== null && !activity.journeys && test(focus.row);
  carriedTo = null;
  if (stays) {
    jump(focus.row, { how: "picked" });
    return say(`This is the next link that is ${words}.`);
  }
  const near = !activity.journeys && rowBeside(focus.row, by, test);
  if (near) return jump(near, { how: "picked" });
  if (name !== showing.filter) setFilter("");
  let from;
  const query = () => ({ seek: name, [by > 0 ? "after" : "before"]: (from = edgeOf(focus.row)) });
  const found = await travel(query, "picked");
  if (found === false) return say(`No link is ${words}.`);
  if (!found) return;
  const moved = Math.sign(Number(BigInt(focus.row.dataset.place) - BigInt(from.place)));
  if (!moved) say(`No other link is ${words}.`);
  else if (moved !== by) say(`Went round to the ${by > 0 ? "start" : "end"} of the document.`);
}

const isInQueue = () => Object.hasOwn(KINDS, asked.get("queue")) && asked.has("entry");

async function alongQueue(by) {
  await confirmServer();
  const query = new URLSearchParams({ show: asked.get("queue"), [by > 0 ? "after" : "before"]: asked.get("entry") });
  location.assign(`${setup.urls.queue}?${query}`);
}

/** The header's count is of this document, and so leads only within it. */
const toDoubtful = (by) => (event) =>
  isInQueue() && !event?.target.closest(".tally") ? alongQueue(by) : seek("doubtful", by);

define("Find", {
  "next-doubtful": { keys: ["n"], help: "Next doubtful link", offered: setup.proposals, run: toDoubtful(1) },
  "previous-doubtful": {
    keys: ["shift+n"],
    help: "Previous doubtful link",
    offered: setup.proposals,
    run: toDoubtful(-1),
  },
  "next-changed": { keys: ["shift+p"], help: "Next link that is changed but not accepted", run: () => seek("changed", 1) },
  "next-flagged": { keys: ["shift+f"], help: "Next flagged link", run: () => seek("flagged", 1) },
});

if (isInQueue()) {
  define("Find", {
    "leave-queue": {
      anywhere: true,
      async run() {
        await confirmServer();
        leaveQueue();
        location.reload();
      },
    },
  });
  notify(
    "queue",
    "info",
    make("span", {}, `Working through the corpus’s links that are ${KINDS[asked.get("queue")].words}.`),
    make("button", { class: "button small push", "data-command": "previous-doubtful" }, "Previous ", kbd("shift+n")),
    make("button", { class: "button small", "data-command": "next-doubtful" }, "Next ", kbd("n")),
    make("button", { class: "button small quiet", "data-command": "leave-queue" }, "Stay in this document"),
  );
}
