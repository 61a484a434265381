"""Corpora and documents with how far their gold has come, each list in one query."""

from django.db.models import Count, F, FilteredRelation, FloatField, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Cast, Coalesce, Lower, NullIf

from alignui.corpora.access import Person, corpora_of
from alignui.corpora.models import Corpus, Document, Side, Text

SORTS: dict[str, F | Lower] = {
    "title": Lower("title"),
    "progress": F("progress"),
    "doubtful": F("doubtful"),
    "added": F("created_at"),
}
SORT_NAMES = [sign + name for name in SORTS for sign in ("", "-")]


def corpora_with_progress(user: Person) -> QuerySet[Corpus]:
    live = Q(documents__deleted_at=None)
    gold = live & Q(documents__layers__is_gold=True)
    return (
        corpora_of(user)
        .annotate(
            document_count=Count("documents", filter=live, distinct=True),
            links=Sum("documents__layers__link_count", filter=gold, default=0),
            accepted=Sum("documents__layers__accepted_count", filter=gold, default=0),
        )
        .order_by("is_sample", Lower("name"), "pk")
    )


def documents_with_progress(corpus: Corpus, *, search: str = "", sort: str = "added") -> QuerySet[Document]:
    """`sort` is one of SORTS, with a minus before it for the reverse."""
    documents = corpus.live_documents()
    for word in search.split():
        documents = documents.filter(Q(title__icontains=word) | Q(source__icontains=word) | Q(genre__icontains=word))
    order = SORTS[sort.removeprefix("-")]
    return (
        documents.annotate(gold=FilteredRelation("layers", condition=Q(layers__is_gold=True)))
        .annotate(
            gold_layer=F("gold__pk"),
            links=F("gold__link_count"),
            accepted=F("gold__accepted_count"),
            doubtful=Coalesce("gold__doubtful_count", 0),
            progress=Coalesce(Cast("gold__accepted_count", FloatField()) / NullIf("gold__link_count", 0), 0.0),
            source_sentences=_sentence_count(Side.SOURCE),
            target_sentences=_sentence_count(Side.TARGET),
        )
        .order_by(order.desc() if sort.startswith("-") else order.asc(), "pk")
    )


def _sentence_count(side: Side) -> Subquery:
    return Subquery(Text.objects.filter(document=OuterRef("pk"), side=side).values("sentence_count"))
