"""A corpus's trained tools, kept in the process, with the latest corrections laid over them."""

from datetime import datetime
from functools import lru_cache

from django.db.models import QuerySet

from aligners.arrays import Arrays, unpack
from aligners.errors import InputError
from aligners.morphology.analysis import Analysis, Morph, readings
from aligners.morphology.grammar import LANGUAGES
from aligners.morphology.tagger import Tagger
from aligners.text.names.finder import NameFinder
from aligners.toolkit import Toolkit
from alignui.corpora.models import Corpus
from alignui.language.models import NameCorrection, Part, Training
from alignui.prepared import prepared


def _complete(corpus_id: int) -> QuerySet[Training]:
    return Training.objects.filter(corpus=corpus_id, complete=True).order_by("-pk")


# The editor asks for the names of every row that a person passes.
_latest = prepared(lambda corpus_id: _complete(corpus_id).values_list("pk", "created_at")[:1])
_name_corrections = prepared(
    lambda corpus_id, lang: NameCorrection.objects.filter(corpus=corpus_id, lang=lang).values_list("name", "kind")
)


def training_of(corpus: Corpus) -> Training | None:
    return _complete(corpus.pk).first()


def toolkit_of(corpus: Corpus) -> Toolkit:
    """Before any training, the tools that need none."""
    latest = _latest(corpus.pk)
    return _toolkit(latest[0][0], latest[0][1], corpus.langs) if latest else Toolkit(corpus.langs)


# A restored backup can use an id again, so the cache is keyed by a time too.
@lru_cache(maxsize=3)
def _toolkit(training_id: int, created_at: datetime, langs: tuple[str, str]) -> Toolkit:
    def load(name: str) -> Arrays | None:
        data = Part.objects.filter(training=training_id, name=name).values_list("data", flat=True).first()
        return unpack(bytes(data)) if data else None

    return Toolkit(langs, load)


def check_language(corpus: Corpus, lang: str) -> str:
    if lang not in corpus.langs:
        raise InputError(f"This corpus is in {' and '.join(corpus.langs)}, not in “{lang[:20]}”.")
    return lang


def corrected_analyses(corpus: Corpus, lang: str) -> dict[str, Analysis]:
    rows = corpus.word_corrections.filter(lang=lang).values_list("word", "lemma", "pos", "labels")
    return {
        word: Analysis(lemma, pos, _suffixes(word, lang, lemma, labels), 0, "corrected")
        for word, lemma, pos, labels in rows
    }


def _suffixes(word: str, lang: str, lemma: str, labels: list[str]) -> tuple[Morph, ...]:
    """Those of the rules' reading that has these labels, if there is one; else the labels alone."""
    for reading in readings(word, lang) if lang in LANGUAGES else ():
        if (reading.lemma, set(reading.labels)) == (lemma, set(labels)):
            return reading.suffixes
    return (Morph("", tuple(labels)),) if labels else ()


def corrected_names(corpus: Corpus, lang: str) -> dict[str, str]:
    return dict(_name_corrections(corpus.pk, lang))


def tagger_of(corpus: Corpus, lang: str) -> Tagger:
    tagger = toolkit_of(corpus).tagger(check_language(corpus, lang))
    return tagger._replace(analyser=tagger.analyser.corrected(corrected_analyses(corpus, lang)))


def finder_of(corpus: Corpus, lang: str) -> NameFinder:
    return toolkit_of(corpus).finder(check_language(corpus, lang)).corrected(corrected_names(corpus, lang))
