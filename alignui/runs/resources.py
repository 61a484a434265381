"""What a corpus lends to a method. Every realignment asks, so the heavy parts are kept in the process."""

from dataclasses import replace
from datetime import datetime
from functools import lru_cache

from django.db.models import Count, QuerySet, Sum

from aligners.arrays import Arrays, unpack
from aligners.methods import DEFAULT
from aligners.methods.base import Resources
from alignui.corpora.models import Corpus, DictionaryEntry
from alignui.prepared import prepared
from alignui.runs.models import Statistics, Version

Entries = tuple[tuple[str, str], ...]
Verdict = DictionaryEntry.Verdict


def resources_for(corpus: Corpus, method: str = DEFAULT) -> Resources:
    """The dictionary, statistics and active model. While they are unchanged, the same objects come back."""
    entries = _entries(corpus)
    return replace(_learnt(corpus, method), dictionary=entries["vouched"], not_translations=entries[Verdict.REJECTED])


def resources_for_excerpt(corpus: Corpus) -> Resources:
    """For realigning a few rows. The statistics hold what the dictionary taught, so it is read only without them."""
    learnt = _learnt(corpus, DEFAULT)
    return learnt if learnt.statistics else resources_for(corpus)


@prepared
def _latest_statistics(corpus_id: int, method: str) -> QuerySet:
    return (
        Statistics.objects.filter(corpus=corpus_id, method=method).order_by("-pk").values_list("pk", "created_at")[:1]
    )


@prepared
def _active(corpus_id: int, method: str) -> QuerySet:
    return Version.objects.filter(corpus=corpus_id, method=method, is_active=True).values_list("pk", "created_at")


def _learnt(corpus: Corpus, method: str) -> Resources:
    statistics, active = _latest_statistics(corpus.pk, method), _active(corpus.pk, method)
    return Resources(
        statistics=_statistics(*statistics[0]) if statistics else None, model=_model(*active[0]) if active else None
    )


def resources_without_gold(corpus: Corpus, version: Version | None = None) -> Resources:
    """For runs that are scored. Entries confirmed or turned down were read off the gold, so they stay out."""
    return Resources(dictionary=_entries(corpus)[Verdict.UPLOADED], model=model_of(version))


def active_version(corpus: Corpus, method: str) -> Version | None:
    return corpus.versions.filter(method=method, is_active=True).defer("model", "trained_on").first()


def model_of(version: Version | None) -> Arrays | None:
    return _model(version.pk, version.created_at) if version else None


# A restored backup can use an id again, so each cache is keyed by a time too.
@lru_cache(maxsize=4)
def _model(version_id: int, created_at: datetime) -> Arrays:
    return unpack(bytes(Version.objects.values_list("model", flat=True).get(pk=version_id)))


@lru_cache(maxsize=4)
def _statistics(statistics_id: int, created_at: datetime) -> Arrays | None:
    packed = Statistics.objects.filter(pk=statistics_id).values_list("arrays", flat=True).first()
    return unpack(bytes(packed)) if packed else None


def _entries(corpus: Corpus) -> dict[str, Entries]:
    stamp = corpus.dictionary.values_list("verdict").annotate(Count("pk"), Sum("pk")).order_by("verdict")
    return _read_entries(corpus.pk, corpus.created_at, tuple(stamp))


@lru_cache(maxsize=4)
def _read_entries(corpus_id: int, created_at: datetime, stamp: object) -> dict[str, Entries]:
    rows = list(
        DictionaryEntry.objects.filter(corpus=corpus_id).order_by("pk").values_list("verdict", "source", "target")
    )
    found = {wanted: tuple(row[1:] for row in rows if row[0] == wanted) for wanted in Verdict.values}
    rejected = set(found[Verdict.REJECTED])
    vouched = dict.fromkeys(found[Verdict.UPLOADED] + found[Verdict.CONFIRMED])
    return found | {"vouched": tuple(pair for pair in vouched if pair not in rejected)}
