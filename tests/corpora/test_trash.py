from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from alignui.corpora import trash
from alignui.corpora.documents import create_corpus
from alignui.corpora.models import Corpus, Document, TextChunk
from alignui.editor.layers import start_layer
from alignui.editor.models import Link
from tests.factories import make_document


def test_a_deleted_document_comes_back_with_its_work(client_of, corpus, document, reviewer):
    layer, client = start_layer(document), client_of(reviewer)
    client.post(reverse("corpora:delete_documents", args=[corpus.pk]), {"document": document.pk})
    assert client.get(reverse("corpora:details", args=[document.pk])).status_code == 404
    assert document.title in client.get(reverse("corpora:trash")).text
    client.post(reverse("corpora:restore_document", args=[document.pk]))
    assert list(corpus.live_documents()) == [document]
    assert layer.links.count() == 6


def test_only_its_owner_brings_a_corpus_back(client_of, corpus, owner, reviewer):
    client_of(owner).post(reverse("corpora:delete", args=[corpus.pk]))
    assert client_of(reviewer).get(corpus.get_absolute_url()).status_code == 404
    assert client_of(reviewer).post(reverse("corpora:restore", args=[corpus.pk])).status_code == 404
    client_of(owner).post(reverse("corpora:restore", args=[corpus.pk]))
    assert client_of(reviewer).get(corpus.get_absolute_url()).status_code == 200


def test_a_document_of_another_corpus_cannot_be_deleted(client_of, document, outsider):
    own = create_corpus(outsider, "", "te", "kn")
    client_of(outsider).post(reverse("corpora:delete_documents", args=[own.pk]), {"document": document.pk})
    assert document.corpus.live_documents().count() == 1


def test_only_what_has_expired_is_purged(corpus, owner):
    def days_ago(days):
        return timezone.now() - timedelta(days=days)

    kept = [make_document(corpus), make_document(corpus, deleted_at=days_ago(29))]
    start_layer(make_document(corpus, deleted_at=days_ago(31)))
    start_layer(make_document(create_corpus(owner, "", "te", "kn", deleted_at=days_ago(31))))
    trash.purge_expired()
    assert list(Document.objects.order_by("pk")) == kept
    assert list(Corpus.objects.all()) == [corpus]
    assert (Link.objects.count(), TextChunk.objects.count()) == (0, 4)


def test_deleting_and_bringing_back_from_a_page_that_has_stood_open(client_of, corpus, document, reviewer):
    client, other = client_of(reviewer), make_document(corpus)
    trash.delete_documents(corpus, [document.pk])
    both = {"document": [document.pk, other.pk]}
    assert (
        "Deleted 1 document."
        in client.post(reverse("corpora:delete_documents", args=[corpus.pk]), both, follow=True).text
    )
    for _ in range(2):
        assert "is back" in client.post(reverse("corpora:restore_document", args=[document.pk]), follow=True).text
