"""What is known of single pairs of sentences in articles that are only about the same thing."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from aligners.bitext import Sentence
from aligners.evidence.self_taught import SelfTaught
from aligners.evidence.shared_words import coverage
from aligners.evidence.terms import Terms
from aligners.evidence.vectors import Table, normalise
from aligners.evidence.word_tables import copies, listed, present, sounding_alike
from aligners.ragged import owners
from aligners.search.band import Band
from aligners.search.cells import Cells, flipped
from aligners.search.documents import Documents
from aligners.search.spans import Spans
from aligners.text.sounds import sound_key
from aligners.text.words import WORD, words

ROWS_AT_ONCE = 100
UNRELATED, SAME = 0.2, 0.5  # cosines of word vectors


def word_shares(pairs: Cells, terms: Terms, table: csr_array) -> tuple[np.ndarray, np.ndarray]:
    """How much of each side has a translation in the other, rare words counting most: the lesser, and the greater."""
    shares = [
        coverage(cells, each, csr_array(entries), np.log(1 + len(each.target.lengths) / (each.flipped.counts + 1)))[0]
        for cells, each, entries in ((pairs, terms, table), (flipped(pairs), terms.flipped, table.T))
    ]
    return np.minimum(*shares), np.maximum(*shares)


def matched_stems(evidence: SelfTaught) -> csr_array:
    terms, (forward, backward) = evidence.terms, evidence.tables
    learnt = (forward > 0.15).multiply(backward.T > 0.15)
    given = listed(terms, evidence.resources.dictionary)
    return present(copies(terms) + sounding_alike(evidence.words, terms) + given + learnt)


def similar_words(terms: Terms, bands: Sequence[Band], table: Table) -> csr_array:
    """From 0 to 1, how close in meaning the words are that could meet in the bands. Spelt the same, they count 1."""
    vectors = table.embed(terms.vocabulary.words)
    normalise(vectors)
    found = []
    for rows, columns in _blocks(bands):
        source, target = (
            np.unique(side.ids[side.starts[part.start] : side.starts[part.stop]])
            for side, part in ((terms.source, rows), (terms.target, columns))
        )
        cosines = vectors[source] @ vectors[target].T
        i, j = np.nonzero(cosines > UNRELATED + 0.05)
        found.append((source[i].astype(np.int64) * terms.size + target[j], cosines[i, j]))
    keys, places = np.unique(np.concatenate([keys for keys, _ in found]), return_index=True)
    closeness = np.minimum((np.concatenate([each for _, each in found])[places] - UNRELATED) / (SAME - UNRELATED), 1)
    return csr_array((closeness, np.divmod(keys, terms.size)), shape=(terms.size, terms.size)) + present(copies(terms))


def _blocks(bands: Sequence[Band]) -> Iterator[tuple[slice, slice]]:
    for band in bands:
        for first in range(0, max(len(band.low) - 1, 1), ROWS_AT_ONCE):
            last = min(first + ROWS_AT_ONCE, len(band.low) - 1)
            yield slice(band.top + first, band.top + last), slice(band.low[first], band.high[last])


def names(sentence: Sentence) -> set[str]:
    """How its proper nouns begin to sound, as far as capitals show them."""
    return {_beginning(word) for word in WORD.findall(sentence.text)[1:] if word.istitle()} - {""}


def sounds(sentence: Sentence) -> set[str]:
    return set(map(_beginning, words(sentence.text)))


def _beginning(word: str) -> str:
    return sound_key(word.casefold())[:3]


def name_clues(documents: Documents, pairs: Spans) -> dict[str, np.ndarray]:
    """A name in a script with capitals is looked for by its sound, so the other script needs none."""
    own, heard = (
        [[read(each) for each in side] for side in (documents.source, documents.target)] for read in (names, sounds)
    )
    counts = [
        (len(own[0][i] & heard[1][j]) + len(own[1][j] & heard[0][i]), len(own[0][i]) + len(own[1][j]))
        for i, j in pairs.first.T.tolist()
    ]
    found, wanted = np.array(counts, np.float32).reshape(-1, 2).T
    return {"names found": np.log1p(found), "names missing": np.log1p(wanted - found)}


def markup_clues(documents: Documents, pairs: Spans, dictionary: Sequence[tuple[str, str]]) -> dict[str, np.ndarray]:
    """Hyperlinks to the same article, by its title's sound or the dictionary; and headings, captions and lists."""
    translated = {_title(source): _title(target) for source, target in dictionary} if _has_links(documents) else {}
    source = [{translated.get(title, title) for title in map(_title, each.markup)} for each in documents.source]
    target = [set(map(_title, each.markup)) for each in documents.target]
    uses = Counter(title for titles in source + target for title in titles)
    rows, columns = pairs.first.tolist()
    shared = [sum(2 / uses[title] for title in source[i] & target[j]) for i, j in zip(rows, columns, strict=True)]
    kinds = np.array([documents.source[i].kind for i in rows]), np.array([documents.target[j].kind for j in columns])
    # Kinds can differ only where both texts mark them.
    marked = [
        all(any(each.kind != "text" for each in side) for side in (b.source, b.target)) for b in documents.bitexts
    ]
    differ = np.array(marked, bool)[owners(np.diff(documents.source_starts))[pairs.first[0]]] & (kinds[0] != kinds[1])
    both = {f"both {kind}s": (kinds[0] == kind) & (kinds[1] == kind) for kind in ("heading", "caption", "list")}
    return both | {"shared link targets": np.log1p(shared), "different kinds": differ}


def _has_links(documents: Documents) -> bool:
    return any(sentence.markup for sentence in documents.source)


def _title(target: str) -> str:
    """The same for “New_Delhi#History” and “Delhi, New” in any script."""
    spelt = words(target.partition("#")[0].rpartition("/wiki/")[2].replace("_", " "))
    keys = sorted(sound_key(word) or word for word in spelt)
    return " ".join(keys if len("".join(keys)) > 2 else spelt) or target


def relative_positions(documents: Documents, pairs: Spans) -> np.ndarray:
    """How far apart two sentences stand, as shares of their articles."""
    places = [
        np.concatenate([(np.arange(size[side]) + 0.5) / max(size[side], 1) for size in documents.sizes])
        for side in (0, 1)
    ]
    return np.abs(places[0][pairs.first[0]] - places[1][pairs.first[1]])
