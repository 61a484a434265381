// The word links of one pair. A word is [side, place]; a link is sure (true) or possible (false).

export class Links {
  constructor(pharaoh) {
    this.all = [...pharaoh.matchAll(/(\d+)([-?])(\d+)/g)].map(([, i, kind, j]) => ({ at: [+i, +j], sure: kind === "-" }));
  }

  toString() {
    return this.all.map(({ at, sure }) => at.join(sure ? "-" : "?")).join(" ");
  }

  between(i, j) {
    return this.all.find(({ at }) => at[0] === i && at[1] === j);
  }

  of([side, place]) {
    return this.all.filter(({ at }) => at[side] === place);
  }

  // The places, by side, of a word and of all that it is linked to, however indirectly.
  groupOf([side, place]) {
    const group = [new Set(), new Set()];
    const waiting = [[side, place]];
    for (const word of waiting) {
      if (group[word[0]].has(word[1])) continue;
      group[word[0]].add(word[1]);
      waiting.push(...this.of(word).map(({ at }) => [1 - word[0], at[1 - word[0]]]));
    }
    return group;
  }

  touching(group) {
    return this.all.filter(({ at }) => group[0].has(at[0]) || group[1].has(at[1]));
  }

  unlink(group) {
    const gone = new Set(this.touching(group));
    this.all = this.all.filter((link) => !gone.has(link));
  }

  // The words leave their old groups, and each is linked to each on the other side. A possible link stays so.
  join(group) {
    const made = [...group[0]].flatMap((i) => [...group[1]].map((j) => this.between(i, j) ?? { at: [i, j], sure: true }));
    this.unlink(group);
    this.all.push(...made);
  }

  toggle(i, j) {
    const link = this.between(i, j);
    this.all = link ? this.all.filter((each) => each !== link) : [...this.all, { at: [i, j], sure: true }];
  }

  static switchSureness(links) {
    const sure = !links.some((link) => link.sure);
    for (const link of links) link.sure = sure;
  }
}
