// The analysis and translations of the word that was selected, or stepped to by key.

import { editor, highlight, pointsIn } from "../editor/api.js";
import { panel, setup } from "./panel.js";

const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}\u200c\u200d]*/gu;
const card = panel("word");
let shown;

function wordsOf({ text }) {
  return [...text.matchAll(WORD)].map(({ 0: word, index }) => [index, index + word.length].map((at) => pointsIn(text, at)));
}

function show(sentence, span) {
  shown = span && { sentence, span };
  highlight("looked-up", span ? [editor.range(sentence, ...span)] : []);
  if (!span) return card.clear();
  card.load(setup.word, { lang: setup.langs.split(" ")[sentence.side], text: sentence.text, offset: span[0] });
}

function step(by) {
  const link = editor.current();
  const words = (link?.sentences[link.side] ?? []).flatMap((sentence) => wordsOf(sentence).map((span) => [sentence, span]));
  const at = words.findIndex(([sentence, span]) => sentence.element === shown?.sentence.element && span[0] === shown.span[0]);
  show(...(words[at < 0 && by < 0 ? words.length - 1 : at + by] ?? []));
}

editor.addCommand({ name: "next-word", key: "i", label: "Look up", help: "Analyse the next word (or select any word)", online: true, run: () => step(1) });
editor.addCommand({ name: "previous-word", key: "shift+i", label: "Look back", help: "Analyse the word before", online: true, run: () => step(-1) });
editor.on("word", ({ sentence, from }) => show(sentence, wordsOf(sentence).find(([, end]) => from < end)));
// The card stays while it is being typed in, or the next letters would be taken for commands.
const isInUse = () => card.element.contains(document.activeElement);
editor.on("focus", () => shown && !isInUse() && !editor.current().row.contains(shown.sentence.element) && show());
// After a correction the keys are the editor's again.
card.element.addEventListener("htmx:afterSettle", () => document.activeElement.blur());
