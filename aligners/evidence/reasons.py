"""The evidence for a link, in words that a linguist can read."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from aligners.bitext import Link
from aligners.evidence.corpus import Corpus
from aligners.evidence.form import length_deviation
from aligners.evidence.spelling import BITS, LETTERS
from aligners.evidence.weighed import WeighedSide
from aligners.ranking import Ranking
from aligners.search.band import longest_chain

ALTERNATIVES = 5
EXAMPLES = 3
CLOSE_MEANING, STRONG_ENTRY = 0.33, 0.15
CONTENT_WEIGHT, LEAST_SUPPORT = 0.6, 2  # “the” and a chance meeting of two words would convince nobody


def explained(corpus: Corpus, ranking: Ranking, links: list[Link]) -> list[Link]:
    """With their reasons and alternatives. Fixed links need neither, nor do those explained already."""
    order = np.argsort(-ranking.probabilities, kind="stable")
    rivals = [
        Link(*bead, sure)
        for bead, sure in zip(ranking.spans.take(order).beads(), ranking.probabilities[order].tolist(), strict=True)
    ]
    places: dict[tuple[int, int], list[int]] = defaultdict(list)
    for place, rival in enumerate(rivals):
        for member in _members(rival):
            places[member].append(place)
    in_order = sorted(link.bead for link in links if link.source and link.target)
    moved = set(in_order) - {in_order[place] for place in longest_chain([target[0] for _, target in in_order])}
    witness, spared, results = Witness(corpus), {*corpus.fixed, *corpus.explained_already}, []
    for link in links:
        if link.bead not in spared:
            others = [
                rivals[place] for place in sorted({place for member in _members(link) for place in places[member]})
            ]
            others = [other for other in others if other.bead != link.bead][:ALTERNATIVES]
            reasons = list(witness.reasons(link)) if link.source and link.target else [_why_alone(others)]
            reasons += ["It stands elsewhere in the translation."] * (link.bead in moved)
            link = link._replace(reasons=tuple(reasons), alternatives=tuple(others))
        results.append(link)
    return results


def _members(link: Link) -> list[tuple[int, int]]:
    return [(side, number) for side in (0, 1) for number in link.bead[side]]


def _why_alone(others: list[Link]) -> str:
    if others and (others[0].confidence or 0) >= 0.05:
        return f"Its best match is only {others[0].confidence:.0%} likely, or fits another sentence better."
    return "Nothing on the other side matches its words."


class Witness:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        entries = corpus.entries[0]
        strong = entries.take(np.flatnonzero((entries.strength > STRONG_ENTRY) & (entries.support >= LEAST_SUPPORT)))
        self.entries = np.append(np.sort(strong.source << 32 | strong.target), 1 << 62)

    def reasons(self, link: Link) -> Iterator[str]:
        source, target = self.corpus.sides
        rows, columns = _words_of(source, link.source), _words_of(target, link.target)
        numbers = [_numbers(source, rows), _numbers(target, columns)]
        if shared := [text for key, text in numbers[0].items() if key in numbers[1]]:
            yield f"Same numbers: {_listed(shared)}."
        if lone := [text for n in (0, 1) for key, text in numbers[n].items() if key not in numbers[1 - n]]:
            yield f"Numbers on one side only: {_listed(lone)}."
        rows = rows[~source.spelling.numbers[rows] & (source.word_weights[rows] > CONTENT_WEIGHT)]
        columns = columns[~target.spelling.numbers[columns] & (target.word_weights[columns] > CONTENT_WEIGHT)]
        told: set[int] = set()
        for title, matches in self._matches(rows, columns):
            pairs = {
                i: f"{source.words[rows[i]]} – {target.words[columns[j]]}"
                for i, j in np.argwhere(matches).tolist()
                if i not in told
            }
            told.update(pairs)
            if pairs:
                yield f"{title}: {_listed(pairs.values())}."
        if not told and not shared:
            yield "No words are known to match: it rests on length and position."
        yield self._lengths(link)
        if min(source.opens[link.source[0]], target.opens[link.target[0]]) > 0:
            yield "Both open a paragraph."
        if source.endings[link.source[-1]] == target.endings[link.target[-1]] == 1:
            yield "Both are questions."

    def _matches(self, rows: np.ndarray, columns: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
        source, target = self.corpus.sides
        sounds = source.spelling.coarse, target.spelling.coarse
        shorter = np.minimum(sounds[0].lengths[rows, None], sounds[1].lengths[columns])
        differing = sounds[0].packed[rows, None] ^ sounds[1].packed[columns]
        yield (
            "Sound alike",
            (shorter >= 4) & (differing >> BITS * (LETTERS - shorter.clip(max=5)) == 0)
            | (shorter == 3) & (differing == 0),
        )
        if self.corpus.has_vectors:
            cosines = source.word_vectors[rows] @ target.word_vectors[columns].T
            yield "Close in meaning", cosines >= cosines.max(axis=1, keepdims=True, initial=CLOSE_MEANING)
        wanted = source.stem_of_word[rows, None] << 32 | target.stem_of_word[columns]
        yield "In the corpus’s lexicon", self.entries[np.searchsorted(self.entries, wanted)] == wanted

    def _lengths(self, link: Link) -> str:
        source, target = (
            side.lengths[each[0] : each[-1] + 1].sum() for side, each in zip(self.corpus.sides, link.bead, strict=True)
        )
        deviation = float(length_deviation(source, target, self.corpus.ratio))
        if abs(deviation) < 1.5:
            return "The lengths agree."
        how = "much " * (abs(deviation) > 3) + ("longer" if deviation > 0 else "shorter")
        return f"The translation is {how} than expected."


def _words_of(side: WeighedSide, sentences: tuple[int, ...]) -> np.ndarray:
    """Rarest first, since those tell the most."""
    words = side.tokens.ids[side.tokens.starts[sentences[0]] : side.tokens.starts[sentences[-1] + 1]]
    return words[np.argsort(-side.rarity[side.stem_of_word[words]] * side.word_weights[words], kind="stable")]


def _numbers(side: WeighedSide, words: np.ndarray) -> dict[int, str]:
    return {side.spelling.fine.packed[word]: side.words[word] for word in words[side.spelling.numbers[words]]}


def _listed(items: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(items))
    return ", ".join(distinct[:EXAMPLES]) + (
        f" and {len(distinct) - EXAMPLES} more" if len(distinct) > EXAMPLES else ""
    )
