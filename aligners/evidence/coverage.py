"""How well each side of a candidate is accounted for by the other, word by word.

This is what tells a merge from an omission. Each word gets a verdict, a log likelihood ratio, against each sentence
that it may be linked with; against a run of sentences it keeps the best of them.
"""

from typing import NamedTuple

import numpy as np

from aligners.evidence.corpus import Corpus
from aligners.evidence.matching import Comparisons, comparisons
from aligners.learning.network import Network, squash
from aligners.ragged import offsets, owners, ranges
from aligners.search.spans import LONGEST, Pairs, Spans
from aligners.words.encoding import distinct

SENTENCE_MEASURES, RUN_MEASURES = 9, 7


class Coverage(NamedTuple):
    columns: list[np.ndarray]
    summary: list[np.ndarray]  # the few of them that say how closely it is translated, whatever its shape


def coverage(corpus: Corpus, spans: Spans, pairs: Pairs, judge: Network) -> list[Coverage]:
    """Of the candidates' source sides, and of their target sides."""
    return [
        _of_links(spans, side, compared, judge(features))
        for side, (compared, features) in enumerate(comparisons(corpus, pairs))
    ]


def _of_links(spans: Spans, side: int, compared: Comparisons, verdicts: np.ndarray) -> Coverage:
    link, sentence = spans.members(side)
    bounds = offsets(spans.size[side])
    first, last = bounds[:-1], bounds[1:] - 1
    pair = np.searchsorted(compared.sentence << 24 | compared.partner, sentence << 24 | spans.first[1 - side, link])
    anywhere = np.zeros(len(compared.own.tokens.ids), np.float32)
    np.maximum.at(anywhere, compared.tokens, verdicts)
    anywhere = anywhere[compared.tokens]
    measures = np.zeros((SENTENCE_MEASURES + RUN_MEASURES, len(link)), np.float32)
    for run in range(1, LONGEST + 1):
        members = np.flatnonzero(spans.size[1 - side, link] == run)
        if len(members):
            asked, places = distinct(pair[members])
            found = np.array(_of_sentences(compared, verdicts, anywhere, asked, run), dtype=np.float32)
            measures[: len(found), members] = found[:, places]
    verdict, gain, numbers, matched, elsewhere, head, tail, bad_head, bad_tail, *of_run = measures

    def total(values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, first)

    def least(values: np.ndarray) -> np.ndarray:
        return np.minimum.reduceat(values, first)

    best = np.full(compared.own.size, -np.inf, np.float32)
    np.maximum.at(best, compared.sentence, np.add.reduceat(verdicts, compared.starts[:-1]))
    regret, words = verdict - best[sentence], compared.lengths[pair].astype(np.float32)
    size, roots, rate = total(words), np.sqrt(words), verdict / (words + 2)
    of_run = [total(values) for values in of_run]
    rates = [total(values) / (size + 2) for values in (verdict, gain, matched)]
    worst_end = squash(least(np.minimum(bad_head, bad_tail)))
    columns = [
        *(squash(total(values)) for values in (verdict, gain, numbers, regret, matched, elsewhere)),
        squash(-least(-elsewhere)),
        *rates,
        *(squash(least(values)) for values in (verdict, gain, regret)),
        worst_end,
        *(least(rate), rate[first], rate[last], head[first] / roots[first], tail[last] / roots[last]),
        *map(squash, (bad_head[first], bad_tail[last], *of_run)),
        *(squash(np.minimum(of_run[at], of_run[at + 1])) for at in (0, 2)),
    ]
    return Coverage(columns, [rates[0], rates[2], worst_end])


def _of_sentences(
    compared: Comparisons, verdicts: np.ndarray, anywhere: np.ndarray, pairs: np.ndarray, run: int
) -> list[np.ndarray]:
    """Each pair's own sentence against `run` sentences, from the pair's other sentence on. `anywhere` is each
    word's best verdict against any sentence."""
    lengths = compared.lengths[pairs]
    entries, bounds, owner = ranges(compared.starts[pairs], lengths), offsets(lengths), owners(lengths)
    starts, width = bounds[:-1], lengths[owner]
    # In the next pair, the same word meets the next sentence.
    each = np.array([verdicts[entries + step * width] for step in range(run)])
    best = each.max(axis=0)
    place = ((np.arange(len(owner)) - starts[owner] + 0.5) / width - 0.5).astype(np.float32)

    def total(values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, starts, dtype=np.float32)

    def best_ends(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The greatest sum of a beginning of the sentence, and of an ending."""
        running = np.concatenate([[0], np.cumsum(values, dtype=np.float64)])
        beginning = np.maximum.reduceat(running[1:], starts) - running[starts]
        return beginning.clip(min=0), (running[bounds[1:]] - np.minimum.reduceat(running[:-1], starts)).clip(min=0)

    gain, numbers = np.maximum(best, 0), compared.own.spelling.numbers[compared.words[entries]]
    sums = (
        best,
        gain,
        numbers * (best - gain),
        best > 1,
        np.maximum(anywhere[entries] - gain - 1, 0),
        best * np.maximum(-2 * place, 0),
        best * np.maximum(2 * place, 0),
    )
    measures = [*map(total, sums), *(-end for end in best_ends(-best))]
    if run > 1:
        # What would be lost without the run's first sentence, or its last: anywhere, and at the end where it belongs.
        without_first, without_last = each[1:].max(axis=0), each[:-1].max(axis=0)
        measures += [total(gain - np.maximum(rest, 0)) for rest in (without_first, without_last)]
        first_ends, last_ends = best_ends(each[0] - without_first), best_ends(each[-1] - without_last)
        measures += [first_ends[0], last_ends[1], first_ends[1], last_ends[0]]
        measures.append(total((np.maximum(each[-1], 0) - np.maximum(each[0], 0)) * place))
    return measures
