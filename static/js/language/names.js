// Underline the names on the screen, each kind in a style of its own.

import { debounced, editor, highlight } from "../editor/api.js";
import { setup } from "./panel.js";

const KINDS = ["person", "place", "organisation", "other"];
const MARGIN = 4; // rows beyond the screen; finding names takes the server longer than saving a change
const MOST_KEPT = 2000;
let found = new Map(); // by a link's sentences, so that accepting it does not ask again
let busy = false;

const isOn = () => localStorage.hideNames !== "yes";
const identity = ({ sentences }) => JSON.stringify(sentences.map(({ side, start, text }) => [side, start, text]));
const isNew = (link) => !found.has(identity(link));

function paint() {
  const ranges = Object.fromEntries(KINDS.map((kind) => [kind, []]));
  for (const link of isOn() ? editor.onScreen(MARGIN) : []) {
    for (const { side, sentence, start, end, kind } of found.get(identity(link)) ?? []) {
      const holder = link.sentences.find((each) => each.side === side && each.start === sentence);
      if (holder) ranges[kind].push(editor.range(holder, start, end));
    }
  }
  for (const kind of KINDS) highlight(kind, ranges[kind]);
}

const ask = debounced(300, async () => {
  await editor.drained(); // until then, the server would answer for other sentences than those shown
  if (busy || editor.isAway() || !isOn() || !editor.onScreen().some(isNew)) return;
  if (found.size > MOST_KEPT) found = new Map();
  const [into, links] = [found, editor.onScreen(MARGIN).filter(isNew)];
  busy = true;
  // Names are an aid: if they cannot be had, the editor goes on without them.
  const { names = [], status } = await editor.request(`${setup.names}?keys=${links.map(({ key }) => key)}`).catch((refusal) => refusal);
  busy = false;
  if (status === 0) return; // they are asked for again when the server is back
  for (const link of links) into.set(identity(link), names.filter((name) => name.link === link.key));
  refresh();
});

let frame;

function refresh() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(paint);
  ask();
}

editor.addCommand({
  name: "names",
  key: "shift+d",
  label: "Names",
  help: "Underline names, or stop",
  online: () => !isOn(),
  run() {
    localStorage.hideNames = isOn() ? "yes" : "no";
    editor.say(isOn() ? "Names are underlined." : "Names are not underlined.");
    refresh();
  },
});
editor.on("rows", refresh);
editor.on("scroll", refresh);
editor.on("saving", ask);
document.addEventListener("namesChanged", () => {
  found = new Map();
  refresh();
});
