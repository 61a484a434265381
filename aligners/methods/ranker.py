"""The default method: small trained networks over every kind of evidence. docs/ranker.md describes it."""

from collections.abc import Sequence

from aligners.arrays import Arrays
from aligners.bitext import Example
from aligners.evidence.corpus import Corpus
from aligners.evidence.reasons import explained
from aligners.evidence.vectors import table_for
from aligners.learning.model import WITH_VECTORS, WITHOUT_VECTORS, Model, load_model
from aligners.methods.base import Method, Parameter, Progress, Request, Resources, Result
from aligners.ranking import Ranking, Weights, rank
from aligners.search.choosing import alignments, choose, complete

THRESHOLD = Parameter("threshold", 0.45, "How likely a link must be. Raise it for fewer and surer links.", 0.05, 0.99)
VECTORS = Parameter("vectors", True, "Use the bundled word vectors, if they cover both languages.")


def run(request: Request) -> Result:
    request.progress(0, "Reading the words")
    langs, resources = request.bitexts[0].langs, request.resources
    model = load_model(resources.model, langs)
    corpus = Corpus(
        request.bitexts, table_for(langs) if request.parameters[VECTORS.name] else None, resources.statistics
    )
    weights = model.weights[variant_for(corpus)]
    return decided(request, corpus, ranked(corpus, weights, model, resources, request.progress))


def ranked(corpus: Corpus, weights: Weights, model: Model, resources: Resources, progress: Progress) -> Ranking:
    return rank(corpus, weights, None if corpus.is_excerpt else model.teaching(resources), progress)


def variant_for(corpus: Corpus) -> str:
    return WITH_VECTORS if corpus.has_vectors else WITHOUT_VECTORS


def decided(request: Request, corpus: Corpus, ranking: Ranking) -> Result:
    chosen = choose(corpus, ranking.spans, ranking.probabilities, request.parameters[THRESHOLD.name])
    links = complete(corpus, ranking.spans, ranking.probabilities, chosen)
    if request.explain:
        links = explained(corpus, ranking, links)
    return Result(alignments(corpus, links), corpus.statistics())


def train(examples: Sequence[Example], resources: Resources, progress: Progress) -> Arrays:
    from aligners.learning.retraining import retrain  # aligning does without it, and starts sooner

    return retrain(examples, resources, progress)


METHOD = Method(
    name="ranker",
    title="Ranker",
    summary="Weighs meaning, sound, numbers, length and order together, and learns from your corrections.",
    run=run,
    parameters=(THRESHOLD, VECTORS),
    train=train,
    featured=True,
)
