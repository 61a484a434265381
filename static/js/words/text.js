// The two sentences as words. Pointing at a word lights its group; picking words builds a new one.

import { Links } from "./links.js";

export function element(tag, properties = {}, children = []) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export class TextView {
  constructor(pair, langs, changed) {
    Object.assign(this, { pair, changed, cursor: [0, 0], picked: [new Set(), new Set()] });
    if (!pair.words[0].length) this.cursor = [1, 0];
    this.buttons = pair.words.map((words, side) => words.map((text, place) => this.button(text, [side, place])));
    const sides = this.buttons.map((buttons, side) =>
      element("div", { className: "words-side reading", lang: langs[side], dir: "auto" }, buttons),
    );
    this.element = element("div", { className: "words-text" }, sides);
  }

  button(text, word) {
    return element("button", {
      type: "button",
      textContent: text,
      onclick: ({ shiftKey }) => this.pick(word, shiftKey),
      onmouseenter: () => this.paint(word),
      onmouseleave: () => this.paint(),
      onfocus: () => this.paint((this.cursor = word)),
    });
  }

  get isPicking() {
    return this.picked.some((places) => places.size);
  }

  get hasUnlinkedPicks() {
    return [...this.picked[0]].some((i) => [...this.picked[1]].some((j) => !this.pair.links.between(i, j)));
  }

  get hint() {
    if (!this.pair.canEdit) return "Point at a word, or use the arrows, to see its partners.";
    if (this.isPicking) return "Pick more words on either side, then press Enter to link them all. Esc lets go.";
    return "Click a word, or press Space on it, to pick it with its partners; Shift picks it alone. Arrows move.";
  }

  paint(pointed = this.cursor) {
    const { links } = this.pair;
    const lit = links.groupOf(pointed);
    this.buttons.forEach((buttons, side) =>
      buttons.forEach((button, place) => {
        const own = links.of([side, place]);
        const partners = own.map(({ at, sure }) => this.pair.words[1 - side][at[1 - side]] + (sure ? "" : " (possible)"));
        button.dataset.linked = !own.length ? "no" : own.some((link) => link.sure) ? "sure" : "possible";
        button.classList.toggle("lit", own.length > 0 && lit[side].has(place));
        button.ariaPressed = this.picked[side].has(place);
        button.ariaDescription = partners.join(", ") || "not linked";
        button.tabIndex = side === this.cursor[0] && place === this.cursor[1] ? 0 : -1;
      }),
    );
  }

  focus() {
    this.buttons[this.cursor[0]][this.cursor[1]]?.focus();
  }

  move(down, across) {
    const [side, place] = this.cursor;
    const last = (each) => this.buttons[each].length - 1;
    if (across) {
      const step = this.buttons[side][place].parentNode.matches(":dir(rtl)") ? -across : across;
      this.cursor = [side, Math.max(0, Math.min(place + step, last(side)))];
    } else if (last(1 - side) >= 0 && (down > 0) === (side === 0)) {
      const partner = this.pair.links.of(this.cursor)[0]?.at[1 - side];
      this.cursor = [1 - side, partner ?? Math.round((place / Math.max(last(side), 1)) * last(1 - side))];
    }
    this.focus();
  }

  pick(word = this.cursor, alone = false) {
    this.cursor = word;
    if (this.pair.canEdit) {
      const [side, place] = word;
      if (!this.isPicking && !alone) this.picked = this.pair.links.groupOf(word);
      else if (!this.picked[side].delete(place)) this.picked[side].add(place);
    }
    this.changed(false);
  }

  letGo() {
    const was = this.isPicking;
    this.picked = [new Set(), new Set()];
    return was;
  }

  // What a command acts on: the picked words, or else the one at the cursor.
  get chosen() {
    return this.isPicking ? this.picked : [0, 1].map((side) => new Set(side === this.cursor[0] ? [this.cursor[1]] : []));
  }

  link() {
    if (!this.picked.every((places) => places.size)) return "Pick at least one word on each side first.";
    this.pair.links.join(this.picked);
    this.letGo();
  }

  unlink() {
    this.pair.links.unlink(this.chosen);
    this.letGo();
  }

  possible() {
    if (this.picked.every((places) => places.size)) this.pair.links.join(this.picked);
    Links.switchSureness(this.pair.links.touching(this.chosen));
    this.letGo();
  }
}
