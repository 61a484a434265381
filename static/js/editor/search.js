// Search on both sides. A hit is gone to or, while relinking, picked.

import { define } from "./commands.js";
import { waitFor } from "./connection.js";
import { focus } from "./focus.js";
import { keyOf } from "./keys.js";
import { goTo } from "./moving.js";
import { byId, debounced, make, on, setup } from "./page.js";
import { isPicking, togglePick } from "./relinking.js";
import { grid, highlight, pointsIn, rangeIn, textOf } from "./rows.js";
import { get } from "./server.js";
import { offerSpellings } from "./spelling.js";

const HITS_A_SIDE = 20;
const [section, field, list] = ["search", "query", "hits"].map(byId);
const names = [...document.querySelectorAll(".column-names span:not(:empty)")].map((name) => name.textContent);
const hitButtons = () => [...list.querySelectorAll(".choice")];

// `revision` is the layer's when the hits were found, and null if they could not be fetched.
let found = { query: "", hits: [], pages: 1, revision: null };
let [revision, latest] = [setup.layer.revision, null];

const nameOf = ({ side, start }) => `${side} ${start}`;
const isCurrent = () => found.query === field.value.trim() && found.revision !== null && found.revision >= revision;

async function fetchHits(query, pages) {
  const fresh = { query, hits: [], pages, more: true, revision: null };
  // The pages already shown are kept only if nothing has changed since.
  const from = isCurrent() && pages > found.pages ? found.pages : 0;
  if (from) Object.assign(fresh, { hits: found.hits, revision: found.revision });
  for (let page = from; page < pages && fresh.more; page++) {
    const answer = await get(setup.urls.search, { q: query, skip: page * HITS_A_SIDE });
    Object.assign(fresh, { hits: [...fresh.hits, ...answer.hits], more: answer.more });
    fresh.revision ??= answer.revision;
  }
  return fresh;
}

/** Resolves once the hits of the latest search, which may be a later one, are shown. */
function search(pages = found.query === field.value.trim() ? found.pages : 1) {
  const query = field.value.trim();
  const hits = fetchHits(query, pages);
  // Nobody is waiting while the same hits are brought up to date.
  const mine = (found.query === query && found.revision !== null ? hits : waitFor(hits))
    .catch(({ message }) => ({ query, hits: [], pages, revision: null, message }))
    .then((fresh) => {
      if (latest !== mine) return latest;
      found = fresh;
      draw();
    });
  return (latest = mine);
}

function draw() {
  const held = list.contains(document.activeElement) && document.activeElement.name;
  const hits = [...new Map(found.hits.map((hit) => [nameOf(hit), hit])).values()];
  // The side with the very sentence number that was typed comes first, for Enter.
  const ofSide = (side) => {
    const own = hits.filter((hit) => hit.side === side);
    return own.length ? [make("h3", {}, names[side]), ...own.map(button)] : [];
  };
  list.replaceChildren(...(hits[0]?.side ? [1, 0] : [0, 1]).flatMap(ofSide));
  if (found.more) list.append(make("button", { class: "button small", name: "more", onclick: () => search(found.pages + 1) }, "More"));
  if (found.query && !hits.length)
    list.append(make("h3", { role: "status" }, found.message ?? "Not found on either side."));
  if (held) (list.querySelector(`[name="${held}"]`) ?? field).focus({ preventScroll: true });
}

function button(hit) {
  const [before, match, after] = hit.excerpt;
  const text = make("span", { lang: setup.langs[hit.side] }, before, match && make("mark", {}, match), after);
  return make(
    "button",
    { class: "choice", name: nameOf(hit), onclick: () => visit(hit) },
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

const searchSoon = debounced(180, () => section.hidden || isCurrent() || search());
// Any change to the layer, whoever made it, may change the hits.
on("standing", (layer) => {
  revision = Math.max(revision, layer.revision);
  searchSoon();
});
field.addEventListener("input", ({ isComposing }) => isComposing || searchSoon());
field.addEventListener("compositionend", searchSoon);
offerSpellings(field, byId("query-spellings"), undefined, () => hitButtons().length > 0);

section.addEventListener("keydown", async (event) => {
  const key = keyOf(event);
  if (!["escape", "down", "up"].includes(key) && !(key === "enter" && event.target === field)) return;
  event.preventDefault();
  if (key === "escape") return close();
  if (found.query !== field.value.trim() || (key === "enter" && !isCurrent())) {
    await search();
    if (found.query !== field.value.trim()) return;
  }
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
