"""Making and describing corpora and documents."""

from collections.abc import Mapping
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from aligners.bitext import SplitText
from aligners.errors import InputError
from aligners.text.languages import get_language
from alignui.corpora.models import FOLDS, Corpus, Document, Member, Role, Side
from alignui.corpora.texts import store_text

_TITLE_LENGTH = 300


@transaction.atomic
def create_corpus(owner: User, name: str, source_lang: str, target_lang: str, **details: Any) -> Corpus:
    usual_name = _name_of_pair(source_lang, target_lang)
    corpus = Corpus.objects.create(
        name=name.strip() or usual_name, source_lang=source_lang, target_lang=target_lang, **details
    )
    Member.objects.create(corpus=corpus, user=owner, role=Role.OWNER)
    return corpus


def _name_of_pair(source_lang: str, target_lang: str) -> str:
    source, target = get_language(source_lang), get_language(target_lang)
    if source == target:
        raise InputError(f"Both sides are {source.name}. Choose two different languages.")
    return f"{source.name}–{target.name}"


def is_blank(corpus: Corpus) -> bool:
    """Whether it holds nothing that is in its languages, deleted documents included."""
    kinds = (
        "documents",
        "dictionary",
        "versions",
        "language_uploads",
        "word_corrections",
        "name_corrections",
        "name_pairs",
    )
    return not any(getattr(corpus, kind).exists() for kind in kinds)


def change_languages(corpus: Corpus, source_lang: str, target_lang: str) -> None:
    """A corpus that was named after its languages is named after the new ones."""
    if not is_blank(corpus):
        raise InputError("This corpus is in use, so its languages cannot change. Start a new corpus for these texts.")
    usual_name = _name_of_pair(source_lang, target_lang)
    name = usual_name if corpus.name == _name_of_pair(*corpus.langs) else corpus.name
    describe(corpus, {"name": name, "source_lang": source_lang, "target_lang": target_lang})
    corpus.name, corpus.source_lang, corpus.target_lang = name, source_lang, target_lang


@transaction.atomic
def create_document(
    corpus: Corpus,
    title: str,
    source_text: SplitText,
    target_text: SplitText,
    *,
    pivot: tuple[str, SplitText] | None = None,
    **details: Any,
) -> Document:
    """Store a document's texts, not yet aligned. `details` are its source, genre, date and licence."""
    title = " ".join(title.split())[:_TITLE_LENGTH] or "Untitled"
    texts = [(corpus.source_lang, source_text), (corpus.target_lang, target_text), *([pivot] if pivot else [])]
    for lang, text in texts:
        language = get_language(lang).name
        if not text.sentences:
            raise InputError(f"The {language} side of “{title}” is empty.")
        if "\0" in text.content:
            raise InputError(f"The {language} side of “{title}” is binary data, not text.")
    # Folds are dealt in turn, so that even a corpus of two documents can be cross-validated.
    fold = corpus.documents.count() % FOLDS
    document = Document.objects.create(corpus=corpus, title=title, fold=fold, **details)
    for side, (lang, text) in zip(Side, texts, strict=False):
        store_text(document, side, lang, text)
    return document


def describe(item: Corpus | Document, details: Mapping[str, Any]) -> None:
    """Save these fields alone, so that a status set meanwhile, or a deletion, is never written over."""
    type(item).objects.filter(pk=item.pk).update(**details)


def describe_many(documents: QuerySet[Document], details: Mapping[str, str], *, replace: bool) -> int:
    """Says how many changed. A blank detail changes nothing; without `replace`, nor does one that a document has."""
    changed: set[int] = set()
    for name, value in details.items():
        if value:
            lacking = documents.exclude(**{name: value}) if replace else documents.filter(**{name: ""})
            changed.update(lacking.values_list("pk", flat=True))
            lacking.update(**{name: value})
    return len(changed)
