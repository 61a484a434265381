"""Fetch an object and check access to it, together. What a person may not see does not exist for them."""

from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import PermissionDenied
from django.db.models import F, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from alignui.corpora.models import Corpus, Document, Role
from alignui.corpora.versions import current_version

Person = User | AnonymousUser


def corpora_of(user: Person) -> QuerySet[Corpus]:
    """A person's corpora, each with `role`, their role in it."""
    mine = Corpus.objects.filter(members__user=user.pk or 0, deleted_at=None)
    return mine.annotate(role=F("members__role"))  # type: ignore[no-redef]


def get_corpus(user: Person, corpus_id: int, needs: Role = Role.VIEWER) -> Corpus:
    corpus = get_object_or_404(corpora_of(user), pk=corpus_id)
    require(corpus, needs)
    return corpus


def get_document(user: Person, document_id: int, needs: Role = Role.VIEWER) -> Document:
    documents = Document.objects.filter(corpus__members__user=user.pk or 0, corpus__deleted_at=None, deleted_at=None)
    document = get_object_or_404(
        documents.annotate(role=F("corpus__members__role")).select_related("corpus"), pk=document_id
    )
    document.corpus.role = document.role  # type: ignore[attr-defined]
    require(document.corpus, needs)
    return document


def get_latest_version(user: Person, document_id: int, needs: Role) -> Document:
    """Back, or a second tab, may lead to the pages of a version that has been replaced since."""
    try:
        return get_document(user, document_id, needs)
    except Http404:
        if newer := current_version(document_id):
            return get_document(user, newer.pk, needs)
        raise


def require(corpus: Corpus, needs: Role) -> None:
    if corpus.role < needs:
        raise PermissionDenied(f"That needs the role of {needs.label.lower()} in this corpus. Ask its owner.")
