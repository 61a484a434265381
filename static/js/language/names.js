// Underline the names in the rows that are loaded, each kind in a style of its own.

import { editor } from "../editor/api.js";
import { debounced } from "../editor/page.js";
import { allRows, highlight, keyOfRow, rangeIn, sentenceAt } from "../editor/rows.js";
import { setup } from "./panel.js";

const KINDS = ["person", "place", "organisation", "other"];
const AT_ONCE = 40;
let found = new WeakMap(); // by row; a row that changes is a new element
let busy = false;

const isOn = () => localStorage.hideNames !== "yes";

function paint() {
  const names = isOn() ? allRows().flatMap((row) => found.get(row) ?? []) : [];
  for (const kind of KINDS) highlight(kind, names.filter((name) => name.kind === kind).map(({ range }) => range));
}

const refresh = debounced(300, async () => {
  const rows = allRows().filter((row) => !found.has(row)).slice(0, AT_ONCE);
  if (busy || !rows.length || !isOn()) return paint();
  const [into, byKey] = [found, new Map(rows.map((row) => [keyOfRow(row), row]))];
  busy = true;
  // Names are an aid: if they cannot be had, the editor goes on without them.
  const { names = [] } = await fetch(`${setup.names}?keys=${[...byKey.keys()]}`).then((answer) => answer.json()).catch(() => ({}));
  busy = false;
  for (const row of rows) into.set(row, []);
  for (const { link, side, sentence, start, end, kind } of names) {
    const [row, element] = [byKey.get(link), sentenceAt(side, sentence)];
    if (element && row.contains(element)) into.get(row).push({ kind, range: rangeIn(element, start, end) });
  }
  paint();
  refresh();
});

editor.addCommand({
  name: "names",
  key: "shift+d",
  label: "Names",
  help: "Underline names, or stop",
  run() {
    localStorage.hideNames = isOn() ? "yes" : "no";
    editor.say(isOn() ? "Names are underlined." : "Names are not underlined.");
    refresh();
  },
});
editor.on("rows", refresh);
document.addEventListener("namesChanged", () => {
  found = new WeakMap();
  refresh();
});
