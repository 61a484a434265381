// The word links as a grid: a row for each source word, and a column for each target word.

import { Links } from "./links.js";
import { element } from "./text.js";

export class MatrixView {
  constructor(pair, langs, changed) {
    Object.assign(this, { pair, changed, cursor: [0, 0] });
    this.heads = pair.words.map((words, side) =>
      words.map((text) => element("th", { scope: side ? "col" : "row", lang: langs[side] }, [element("span", {}, [text])])),
    );
    this.cells = pair.words[0].map((_, i) => pair.words[1].map((_, j) => this.cell(i, j)));
    const table = element("table", { role: "grid", ariaLabel: "Word links" }, [
      element("thead", {}, [element("tr", {}, [element("td"), ...this.heads[1]])]),
      element("tbody", {}, this.cells.map((cells, i) => element("tr", {}, [this.heads[0][i], ...cells]))),
    ]);
    this.element = element("div", { className: "words-matrix" }, [table]);
  }

  cell(i, j) {
    return element("td", {
      tabIndex: -1,
      onclick: () => this.pick([i, j]),
      onmouseenter: () => this.light([i, j]),
      onfocus: () => this.light((this.cursor = [i, j])),
    });
  }

  get hint() {
    return this.pair.canEdit ? "Click a cell, or press Space on it, to link or unlink its two words. Arrows move." : "";
  }

  light(at) {
    this.heads.forEach((heads, side) => heads.forEach((head, place) => head.classList.toggle("lit", place === at[side])));
  }

  paint() {
    const kinds = new Map(this.pair.links.all.map(({ at, sure }) => [this.cells[at[0]][at[1]], sure ? "sure" : "possible"]));
    for (const cell of this.cells.flat()) cell.ariaLabel = cell.dataset.linked = kinds.get(cell) ?? "not linked";
  }

  focus() {
    const cell = this.cells[this.cursor[0]][this.cursor[1]];
    this.element.querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
    cell.tabIndex = 0;
    cell.focus();
  }

  move(...steps) {
    this.cursor = this.cursor.map((place, side) => Math.max(0, Math.min(place + steps[side], this.heads[side].length - 1)));
    this.focus();
  }

  pick(at = this.cursor) {
    this.cursor = at;
    if (this.pair.canEdit) this.link();
    this.changed(this.pair.canEdit);
  }

  letGo() {
    return false;
  }

  link() {
    this.pair.links.toggle(...this.cursor);
  }

  unlink() {
    if (this.pair.links.between(...this.cursor)) this.link();
  }

  possible() {
    if (!this.pair.links.between(...this.cursor)) this.link();
    Links.switchSureness([this.pair.links.between(...this.cursor)]);
  }
}
