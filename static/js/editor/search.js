// Search on both sides. A hit is gone to or, while relinking, picked.

import { define } from "./commands.js";
import { focus } from "./focus.js";
import { keyOf } from "./keys.js";
import { goTo } from "./moving.js";
import { byId, debounced, make, setup } from "./page.js";
import { isPicking, togglePick } from "./relinking.js";
import { grid, highlight, pointsIn, rangeIn, textOf } from "./rows.js";
import { get } from "./server.js";
import { offerSpellings } from "./spelling.js";

const HITS_A_SIDE = 20;
const [section, field, list] = ["search", "query", "hits"].map(byId);
const names = [...document.querySelectorAll(".column-names span:not(:empty)")].map((name) => name.textContent);
const hitButtons = () => [...list.querySelectorAll(".choice")];

let found = { query: "", hits: [] };

async function search(skip = 0) {
  const query = field.value.trim();
  const answer = await get(setup.urls.search, { q: query, skip }).catch((refusal) => ({
    hits: [],
    problem: refusal.message,
  }));
  if (query !== field.value.trim()) return;
  found = { query, hits: [...(skip ? found.hits : []), ...answer.hits] };
  const ofSide = (name, side) => {
    const hits = found.hits.filter((hit) => hit.side === side);
    return hits.length ? [make("h3", {}, name), ...hits.map(button)] : [];
  };
  list.replaceChildren(...names.flatMap(ofSide));
  if (answer.more)
    list.append(make("button", { class: "button small", onclick: () => search(skip + HITS_A_SIDE) }, "More"));
  if (query && !found.hits.length)
    list.append(make("h3", { role: "status" }, answer.problem ?? "Not found on either side."));
}

function button(hit) {
  const [before, match, after] = hit.excerpt;
  const text = make("span", { lang: setup.langs[hit.side] }, before, match && make("mark", {}, match), after);
  return make(
    "button",
    { class: "choice", onclick: () => visit(hit) },
    make("span", { class: "muted" }, `${hit.label} `),
    text,
  );
}

async function visit(hit) {
  grid.focus({ preventScroll: true });
  if (isPicking()) togglePick(hit);
  await goTo(hit.start * 2 + hit.side, "picked");
  const [text, match] = [focus.sentence ? textOf(focus.sentence) : "", hit.excerpt[1]];
  const at = match ? text.indexOf(match) : -1;
  highlight("found", at < 0 ? [] : [rangeIn(focus.sentence, pointsIn(text, at), pointsIn(text, at + match.length))]);
}

function close() {
  section.hidden = true;
  highlight("found", []);
  grid.focus({ preventScroll: true });
}

const searchSoon = debounced(180, () => found.query === field.value.trim() || search());
field.addEventListener("input", ({ isComposing }) => isComposing || searchSoon());
field.addEventListener("compositionend", searchSoon);
offerSpellings(field, byId("query-spellings"));

section.addEventListener("keydown", async (event) => {
  const key = keyOf(event);
  if (!["escape", "down", "up"].includes(key) && !(key === "enter" && event.target === field)) return;
  event.preventDefault();
  if (key === "escape") return close();
  if (found.query !== field.value.trim()) await search();
  const stops = [field, ...hitButtons()];
  if (key === "enter") stops[1]?.click();
  else stops[stops.indexOf(event.target) + (key === "down" ? 1 : -1)]?.focus();
});

define("Find", {
  search: {
    keys: ["/"],
    help: "Search both sides, or go to a sentence number",
    anywhere: true,
    run() {
      section.hidden = false;
      field.value = getSelection().toString().trim() || field.value;
      field.focus();
      field.select();
      if (field.value) search();
    },
  },
  "close-search": { anywhere: true, run: close },
});
