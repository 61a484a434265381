"""After Bleualign (Sennrich and Volk 2010): translate the source roughly, and compare the draft with the target."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import pairwise

import numpy as np

from aligners.arrays import Arrays, from_json, to_json
from aligners.bitext import Bead, Example, Sentence
from aligners.evidence.length_models import log_priors, paragraph_odds
from aligners.evidence.self_taught import SelfTaught
from aligners.evidence.shared_words import MAX_REPEATS, overlap
from aligners.evidence.terms import Terms
from aligners.evidence.word_tables import copies
from aligners.methods.base import Method, Parameter, Progress, Request, Resources, Result, within
from aligners.methods.parameters import sure
from aligners.search.cells import totals
from aligners.search.documents import Documents
from aligners.search.landmarks import guided
from aligners.search.lattice import Lattice
from aligners.search.passes import in_order, surest
from aligners.text.stems import stem
from aligners.text.words import words
from aligners.translation.training import Material, TextPair, sample, train_translator
from aligners.words.encoding import Vocabulary

MOST_PAIRS = 4000  # to learn the translator from
NOTHING = (".", ".")  # with no sure link to learn from, the draft is a transliteration


def run(request: Request) -> Result:
    documents, settings, resources = Documents(request.bitexts), request.parameters, request.resources
    if not (documents.source and documents.target):
        return Result(documents.split(SelfTaught(documents, resources).align()))
    request.progress(0, "Finding sure links to learn from")
    first = SelfTaught(documents, resources)
    first.learn(first.align())
    beads = [link.bead for link in surest(first.align(), settings["sure"])]
    pairs = _texts(documents.source, documents.target, sample(beads, MOST_PAIRS))
    material = Material(documents.langs, [*pairs, NOTHING], resources.dictionary)
    translator = train_translator(material, within(request.progress, 0.3, 0.7))

    request.progress(0.7, "Comparing the draft with the translation")
    glosses = translator.glosses() | (to_json(resources.model["glosses"]) if resources.model else {})
    drafts = translator.quickly((sentence.text for sentence in documents.source), glosses)
    key, vocabulary = cache(partial(stem, lang=documents.langs[1])), Vocabulary()
    sides = [
        [list(map(key, words(text))) for text in side] for side in (drafts, (each.text for each in documents.target))
    ]
    grams = [vocabulary.encode([[*roots, *map(" ".join, pairwise(roots))] for roots in side]) for side in sides]
    terms = Terms(grams[0], grams[1], vocabulary, documents.langs)

    def score(lattice: Lattice) -> np.ndarray:
        lengths = first.ratio.odds(lattice, documents.characters, outliers=0.01)
        likeness = _likeness(lattice, terms, settings)
        return likeness + lengths + log_priors(first.priors) + paragraph_odds(lattice, documents)

    links = in_order(documents, first.priors, score, guided(documents, terms.bag, terms.flipped.bag))
    return Result(documents.split(links))


def _likeness(lattice: Lattice, terms: Terms, settings: Mapping[str, float]) -> np.ndarray:
    """As in BLEU-2, the clipped count of shared stems and pairs of stems; here a rare one counts for more."""
    rarity = np.log((len(terms.target.lengths) + 10) / (np.maximum(terms.counts, terms.flipped.counts) + 1)).clip(
        0.1, 5
    )
    shared = overlap(lattice, terms, copies(terms) > 0, np.tile(rarity, (MAX_REPEATS, 1)).astype(np.float32))
    sizes = totals(lattice, terms.source.lengths, terms.target.lengths)
    for row, shape, (drafted, written) in zip(shared, lattice.shapes, sizes, strict=True):
        row -= settings["unmatched"] * (drafted + written) * all(shape)
    return settings["weight"] * shared


def _texts(source: Sequence[Sentence], target: Sequence[Sentence], beads: Sequence[Bead]) -> list[TextPair]:
    return [(" ".join(source[i].text for i in one), " ".join(target[j].text for j in other)) for one, other in beads]


def train(examples: Sequence[Example], resources: Resources, progress: Progress) -> Arrays:
    """The phrases of the gold, which overrule those that a run teaches itself."""
    pairs = [pair for each in examples for pair in _texts(each.bitext.source, each.bitext.target, each.gold)]
    langs = examples[0].bitext.langs if examples else ("", "")
    translator = train_translator(Material(langs, [*sample(pairs, 4 * MOST_PAIRS), NOTHING]), progress)
    return {"glosses": from_json(translator.glosses())}


METHOD = Method(
    "translate",
    "Draft translation",
    "Learns a rough translation from its surest links, and compares each sentence’s draft with the other side.",
    run,
    [
        Parameter("weight", 0.6, "How much the draft’s likeness counts against length.", 0.05, 3),
        Parameter("unmatched", 0.1, "The cost of each word of a link, which its matches must make up for.", 0, 0.5),
        sure(0.8),
    ],
    train=train,
)
