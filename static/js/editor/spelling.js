// For someone without an Indic keyboard: a word typed in Latin letters is offered in the text's own script.

import { kbd } from "./commands.js";
import { focus } from "./focus.js";
import { keyOf } from "./keys.js";
import { debounced, make, setup } from "./page.js";
import { get } from "./server.js";

// Latin letters, with the start of their word if that is in an Indic script already. "2a" is a sentence's number.
const LAST_WORD = /(?<![\p{L}\p{M}\p{N}\u200c\u200d])[\u0900-\u0d7f\u200c\u200d]*[A-Za-z]+$|(?<=\p{N})[A-Za-z]{2,}$/u;
const LONGEST = 40;
const PATIENCE = 5000;
const STEPS = { right: 1, down: 1, left: -1, up: -1 };

let lists = 0;

function lastWord(text) {
  const word = text.slice(-LONGEST - 1).match(LAST_WORD)?.[0] ?? "";
  return word.length > LONGEST ? "" : word;
}

/** The two sides' offers in turn, beginning with the side in focus. */
function interleaved(offers) {
  const rank = (offer) => offers.filter(([, lang]) => lang === offer[1]).indexOf(offer);
  const place = (offer) => 2 * rank(offer) + (offer[1] !== setup.langs[focus.side]);
  return [...offers].sort((one, other) => place(one) - place(other));
}

/** Pairs of a word and its language, or null if the server does not say in time. */
function fetchOffers(query) {
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, null));
  const answer = get(setup.urls.spellings, query).then(({ words }) => interleaved(words));
  return Promise.race([answer.catch(() => null), late]);
}

/**
 * `side` says which side's words to offer; without it, both sides' are.
 * While `leadsDown` holds, the down arrow is the field's own, unless an offer is being chosen.
 */
export function offerSpellings(field, list, side, leadsDown = () => false) {
  let typing = null; // the word at the caret: { before, offers, chosen, arrowed, failed }
  let tabbed = []; // words for which Tab came before their offers, in order
  let enterWaits = false;

  const beforeCaret = () => field.value.slice(0, field.selectionStart);
  const offersFor = (before) => fetchOffers({ q: lastWord(before), ...(side && { side: side() }) });
  const isAtCaret = (word) => word?.before === beforeCaret() && field.selectionStart === field.selectionEnd;

  function show(note) {
    const option = ([word, lang], at) => {
      const [id, chosen] = [`${list.id}-${at}`, at === typing.chosen];
      const attributes = { id, role: "option", tabindex: -1, "aria-selected": chosen, onclick: () => take(at) };
      return make("button", attributes, make("span", { lang }, word), chosen && kbd("tab"));
    };
    const options = typing?.offers?.map(option) ?? [];
    list.replaceChildren(...(note ? [make("span", { class: "muted small" }, note)] : options));
    list.setAttribute("role", options.length && !note ? "listbox" : "status");
    if (options.length && !note) field.setAttribute("aria-activedescendant", options[typing.chosen].id);
    else field.removeAttribute("aria-activedescendant");
  }

  function close() {
    typing = null;
    show();
  }

  const look = debounced(60, async () => {
    const word = typing;
    if (!word || word.offers) return;
    const offers = await offersFor(word.before);
    if (word !== typing) return;
    if (!offers) return Object.assign(word, { failed: true, arrowed: false, chosen: 0 });
    if (!offers.length) return close();
    Object.assign(word, { offers, chosen: Math.min(word.chosen, offers.length - 1) });
    show();
  });

  /** Put `spelling` for the word that ends `before`. What was typed since, and the caret, stay. */
  function replace(before, spelling) {
    const start = before.length - lastWord(before).length;
    const moved = (at) => (at < before.length ? Math.min(at, start) : at - before.length + start + spelling.length);
    const selection = [field.selectionStart, field.selectionEnd].map(moved);
    const chosen = typing?.chosen;
    for (const word of tabbed.filter((each) => each.before.startsWith(before)))
      word.before = before.slice(0, start) + spelling + word.before.slice(before.length);
    // Unlike setRangeText, this leaves the browser's undo whole. It works only where the focus is.
    field.setSelectionRange(start, before.length);
    if (document.activeElement !== field || !document.execCommand("insertText", false, spelling))
      field.setRangeText(spelling);
    field.setSelectionRange(...selection);
    field.dispatchEvent(new Event("input", { bubbles: true }));
    if (typing) typing.chosen = chosen ?? 0;
  }

  function take(at) {
    const { before, offers } = typing;
    field.focus();
    if (field.value.startsWith(before)) replace(before, offers[at][0]);
  }

  async function takeWhenOffered() {
    tabbed.push(typing);
    close();
    if (tabbed.length > 1) return;
    while (tabbed.length) {
      const [word] = tabbed;
      const isThere = () => field.isConnected && field.value.startsWith(word.before);
      const offers = isThere() ? await offersFor(word.before) : [];
      if (!offers) return giveUp();
      tabbed.shift();
      if (offers.length && isThere()) replace(word.before, (offers[word.chosen] ?? offers.at(-1))[0]);
    }
    if (enterWaits) field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true }));
  }

  function giveUp() {
    [tabbed, enterWaits] = [[], false];
    notice({ failed: true });
    show("No spellings came from the server, so your letters are as you typed them. Tab tries again.");
  }

  function notice(more) {
    const offered = side ? setup.indic[side()] : setup.indic.includes(true);
    typing = offered && lastWord(beforeCaret()) ? { before: beforeCaret(), chosen: 0, ...more } : null;
  }

  /** Whether the key is for the offers. */
  function press(key) {
    enterWaits = key === "enter" && tabbed.length > 0;
    if (enterWaits) return true;
    if (typing && !isAtCaret(typing)) close();
    if (!typing) return key === "tab" && tabbed.length > 0;
    const { offers, chosen, arrowed, failed } = typing;
    if (key === "tab" || (key === "enter" && arrowed)) {
      if (offers && !tabbed.length) take(chosen);
      else takeWhenOffered();
      return true;
    }
    if (key === "escape") {
      const shown = list.hasChildNodes();
      close();
      return shown;
    }
    if (!(key in STEPS) || failed) return false;
    if (!arrowed && (STEPS[key] < 0 || (key === "down" && leadsDown()))) return false;
    typing.arrowed = true;
    typing.chosen = Math.max(0, Math.min(chosen + STEPS[key], (offers?.length ?? Infinity) - 1));
    if (offers) show();
    return true;
  }

  list.id ||= `spellings-${++lists}`;
  list.setAttribute("role", "status");
  list.setAttribute("aria-label", "Spellings");
  field.setAttribute("aria-controls", list.id);
  field.setAttribute("aria-autocomplete", "list");
  list.addEventListener("mousedown", (event) => event.preventDefault()); // the field keeps the focus
  field.addEventListener("input", ({ isComposing }) => {
    if (isComposing) typing = null;
    else notice();
    show();
    look();
  });
  for (const name of ["keyup", "click"]) field.addEventListener(name, () => !typing || isAtCaret(typing) || close());
  field.addEventListener("blur", () => document.activeElement === field || close());
  const onKey = (event) => {
    if (!press(keyOf(event))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  field.addEventListener("keydown", onKey, { capture: true });
}
