"""Which terms translate which, as sparse matrices with a row for each source term."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, diags_array

from aligners.bitext import Link
from aligners.evidence.terms import Entries, Terms, sounded, stemmed
from aligners.methods.base import Resources
from aligners.search.documents import Documents
from aligners.words.encoding import Encoded
from aligners.words.model1 import train_model1

ENTRY_WEIGHT = 2.0  # a dictionary entry counts as this many sentence pairs


def copies(terms: Terms, chance: float = 1.0) -> csr_array:
    """Each term comes over as itself with this chance, or less where the target has too few of it."""
    shares = np.minimum(terms.flipped.counts / np.maximum(terms.counts, 1), 1)
    return csr_array(diags_array(chance * shares))


def listed(terms: Terms, entries: Entries, longest: int = 2) -> csr_array:
    """1 for each pair of terms in an entry. Longer phrases say little about their words, and are passed over."""
    source, target = terms.entries(entries)
    short = np.flatnonzero((source.lengths <= longest) & (target.lengths <= longest))
    return present(terms.bag_of(source.take(short)).T @ terms.bag_of(target.take(short)))


def associated(terms: Terms, links: Sequence[Link], at_least: float) -> csr_array:
    """1 for two terms that meet in several links, and in this share of those that hold the commoner one."""
    source, target = (present(terms.bag_of(side)) for side in terms.linked(links))
    together = (source.T @ target).tocoo()
    commoner = np.maximum(source.sum(axis=0)[together.row], target.sum(axis=0)[together.col])
    kept = (together.data >= 2) & (together.data >= at_least * commoner)
    return _table(terms, together.row[kept], together.col[kept], np.ones(kept.sum()))


def sounding_alike(words: Terms, terms: Terms, letters: int = 4, rivals: int = 9) -> csr_array:
    """1 for two terms whose words begin with the same sounds, unless many others do too."""
    sounds, spelt, sides = sounded(words, letters), words.vocabulary.words, []
    for side, lang in zip((words.source, words.target), words.langs, strict=True):
        pairs = {(sounds.key(spelt[n], lang), terms.key(spelt[n], lang)) for n in np.unique(side.ids).tolist()}
        numbers = [
            (sounds.vocabulary.ids[sound], terms.vocabulary.ids[term]) for sound, term in pairs if sound and term
        ]
        rows, columns = np.array(numbers, np.int64).reshape(-1, 2).T
        sides.append(csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=(sounds.size, terms.size)))
    few = np.flatnonzero(sides[0].sum(axis=1) * sides[1].sum(axis=1) <= rivals)
    return present(sides[0][few].T @ sides[1][few])


def probabilities(
    terms: Terms, links: Sequence[Link], resources: Resources, *, iterations: int = 4, min_count: float = 1.05
) -> tuple[csr_array, csr_array]:
    """IBM Model 1, from source to target and back, learnt from links and the dictionary.

    Pairs seen only once are dropped: they would just vote again for the link that they came from.
    """
    linked, entries = terms.linked(links), terms.entries(resources.dictionary)
    source, target = (
        Encoded.from_lengths(np.concatenate([one.ids, other.ids]), np.concatenate([one.lengths, other.lengths]))
        for one, other in zip(linked, entries, strict=True)
    )
    weights = np.repeat([1, ENTRY_WEIGHT], [len(linked[0].lengths), len(entries[0].lengths)])
    refused, tables = listed(terms, resources.not_translations, longest=1), []
    for given, made, unwanted in ((source, target, refused), (target, source, refused.T)):
        model = train_model1(given, made, weights=weights, iterations=iterations, smoothing=1, min_probability=0.005)
        model = model.pruned(min_count=min_count)
        tables.append(without(_table(terms, model.source, model.target, model.probability), unwanted))
    return tables[0], tables[1]


def learnt_entries(documents: Documents, links: Sequence[Link], at_least: float = 0.25) -> list[tuple[str, str]]:
    """A dictionary of the stems that meet in these links, each under its commonest spelling."""
    words = Terms.of(documents)
    terms, spelt = stemmed(words), words.vocabulary.words
    source, target = (
        {terms.key(spelt[n], side.langs[0]): spelt[n] for n in np.argsort(side.counts, kind="stable") if side.counts[n]}
        for side in (words, words.flipped)
    )
    stems, pairs = terms.vocabulary.words, associated(terms, links, at_least).tocoo()
    return [(source[stems[i]], target[stems[j]]) for i, j in zip(pairs.row.tolist(), pairs.col.tolist(), strict=True)]


def present(matrix: csr_array) -> csr_array:
    return csr_array(matrix > 0, dtype=np.float32)


def without(table: csr_array, unwanted: csr_array) -> csr_array:
    return csr_array(table - table * unwanted)


def _table(terms: Terms, source: np.ndarray, target: np.ndarray, values: np.ndarray) -> csr_array:
    return csr_array((values.astype(np.float32), (source, target)), shape=(terms.size, terms.size))
