"""Trained versions: keep them, choose the one in use, and carry them between corpora."""

from collections.abc import Sequence
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max

from aligners.arrays import Arrays, pack, unpack
from aligners.errors import InputError
from aligners.learning.model_file import read_model, write_model
from aligners.methods import DEFAULT, get_method
from aligners.methods.base import Resources
from alignui.corpora.models import Corpus
from alignui.runs.aligning import learn_in_background
from alignui.runs.models import Version
from alignui.runs.running import try_out
from alignui.runs.storing import setup_for

LARGEST_FILE = 100_000_000


def add_version(corpus: Corpus, method: str, model: Arrays, *, seen: Sequence[str], **details: Any) -> Version:
    packed = pack(model)
    with transaction.atomic():
        _lock(corpus)
        last = corpus.versions.filter(method=method).aggregate(last=Max("number"))["last"] or 0
        version = corpus.versions.create(method=method, number=last + 1, model=packed, **details)
        setup = setup_for(corpus, method, None, version)
        setup.seen = list(seen)
        setup.save(update_fields=["seen"])
    return version


@transaction.atomic
def activate(corpus: Corpus, method: str, version: Version | None) -> None:
    """Use this version from now on; None means the shipped weights."""
    _lock(corpus)
    corpus.versions.filter(method=method, is_active=True).update(is_active=False)
    if version:
        version.is_active = True
        version.save(update_fields=["is_active"])
    # A model's words reach realignment and small additions through the statistics.
    if method == DEFAULT and corpus.statistics.filter(method=method).exists():
        learn_in_background(corpus, None)


def export_version(version: Version) -> bytes:
    """The file that `import_version` and `alignui align --model` read."""
    corpus = version.corpus
    if corpus.is_sample:
        raise InputError("This was trained on the sample’s model-written gold, so it stays in the sample corpus.")
    seen = setup_for(corpus, version.method, None, version).seen
    return write_model(unpack(bytes(version.model)), method=version.method, langs=corpus.langs, seen=seen)


def import_version(corpus: Corpus, name: str, data: bytes, user: User | None = None) -> Version:
    """Keep a model from another corpus. It is not put to use until a person says so."""
    if len(data) > LARGEST_FILE:
        raise InputError(f"A model file may be at most {LARGEST_FILE // 1_000_000} MB.")
    file = read_model(data)
    model = file.check(file.method, corpus.langs)
    method = get_method(file.method)
    if not method.train:
        raise InputError(f"The method “{file.method}” takes no trained model.")
    if not method.needs_extra:
        _check(model, method.name, corpus.langs)
    return add_version(corpus, file.method, model, seen=file.seen, imported_from=name[:300], created_by=user)


def _check(model: Arrays, method: str, langs: tuple[str, str]) -> None:
    try:
        try_out(method, langs, Resources(model=model))
    except (LookupError, TypeError, ValueError) as error:
        raise InputError("This model does not fit this release of alignui. Train it again and export that.") from error


def _lock(corpus: Corpus) -> None:
    Corpus.objects.select_for_update().only("pk").get(pk=corpus.pk)
