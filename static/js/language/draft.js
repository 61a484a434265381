// A rough translation of the link in focus. It follows the focus until it is switched off.

import { debounced, editor } from "../editor/api.js";
import { panel, setup } from "./panel.js";

const draft = panel("draft");
let wanted = false;
let shown;

const load = debounced(120, async () => {
  const link = editor.current();
  if (!wanted || !link) return;
  await draft.load(setup.draft, { key: link.key });
  if (draft.element.querySelector("[data-learning]")) setTimeout(load, 3000);
});

function follow() {
  const link = wanted && editor.current();
  const texts = link && JSON.stringify(link.sentences.map((side) => side.map(({ text }) => text)));
  if (texts === shown) return;
  shown = texts;
  draft.clear();
  load();
}

editor.addCommand({
  name: "draft",
  key: "d",
  label: "Draft",
  help: "Show or hide a rough translation of the link",
  online: () => !wanted,
  run() {
    wanted = !wanted;
    follow();
  },
});
editor.on("focus", follow);
editor.on("rows", follow);
