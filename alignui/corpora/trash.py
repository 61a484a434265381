"""Deleting hides a corpus or a document. It can be brought back, whole, until it expires."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from alignui.corpora.access import Person
from alignui.corpora.models import Corpus, Document, Role

KEPT_FOR = timedelta(days=30)


def delete_corpus(corpus: Corpus) -> None:
    Corpus.objects.filter(pk=corpus.pk, deleted_at=None).update(deleted_at=timezone.now())


def delete_documents(corpus: Corpus, document_ids: Iterable[int]) -> int:
    return corpus.live_documents().filter(pk__in=document_ids).update(deleted_at=timezone.now())


def deleted_corpora(user: Person) -> QuerySet[Corpus]:
    """Those that this person may bring back."""
    return Corpus.objects.filter(members__user=user.pk or 0, members__role=Role.OWNER).exclude(deleted_at=None)


def deleted_documents(user: Person) -> QuerySet[Document]:
    """Those that this person may bring back."""
    corpora = Corpus.objects.filter(members__user=user.pk or 0, members__role__gte=Role.REVIEWER, deleted_at=None)
    return Document.objects.filter(corpus__in=corpora).exclude(deleted_at=None).select_related("corpus")


def restore(item: Corpus | Document) -> None:
    item.deleted_at = None
    item.save(update_fields=["deleted_at"])


def purge_expired() -> None:
    expiry = timezone.now() - KEPT_FOR
    expired = Document.objects.filter(deleted_at__lt=expiry) | Document.objects.filter(corpus__deleted_at__lt=expiry)
    # One at a time, so that people who are editing never wait for the whole purge.
    for document_id in list(expired.values_list("pk", flat=True)):
        expired.filter(pk=document_id).delete()
    Corpus.objects.filter(deleted_at__lt=expiry).delete()
