"""The sentences of a corpus that look like OCR damage."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, Subquery

from aligners.text.words import words
from aligners.translation.damage import suspects
from aligners.translation.training import MOST_SENTENCES, sample
from alignui.corpora.access import Person
from alignui.corpora.models import Corpus
from alignui.corpora.spans import Span
from alignui.editor.access import readable_gold
from alignui.editor.gold import gold_layers
from alignui.editor.models import Layer, Link, Sentence, State
from alignui.editor.tables import batches
from alignui.language.models import Suspect, Training
from alignui.language.tools import training_of

AT_ONCE = 100_000  # sentences


def store_suspects(corpus: Corpus, training: Training, clean: Mapping[str, Sequence[str]]) -> None:
    """`clean` is other text in each language, which vouches for its words."""
    not_text = Link.objects.filter(layer=OuterRef("layer"), key=OuterRef("link_key"), state=State.NOT_TEXT)
    for side, lang in enumerate(corpus.langs):
        known = Counter(word for sentence in sample(clean[lang], MOST_SENTENCES) for word in words(sentence))
        sentences = Sentence.objects.filter(~Exists(not_text), layer__in=gold_layers(corpus), side=side)
        found = []
        for rows in batches(sentences.values_list("layer_id", "start", "text").iterator(), AT_ONCE):
            for number, first, last, reason, surprise in suspects([row[2] for row in rows], known):
                layer_id, start, text = rows[number]
                where = {"layer_id": layer_id, "side": side, "start": start, "word_start": first}
                found.append(
                    Suspect(
                        training=training, text=text, word=text[first:last], reason=reason, surprise=surprise, **where
                    )
                )
        for batch in batches(found):
            with transaction.atomic():  # a document may have been removed for good meanwhile
                living = set(gold_layers(corpus).values_list("pk", flat=True))
                Suspect.objects.bulk_create(each for each in batch if each.layer_id in living)


def follow_revision(layers: Mapping[int, Layer], move: Callable[[int, int, Span], Span | None], **_: Any) -> None:
    """A sentence that a revision left as it was is still suspect."""
    end = Sentence.objects.filter(**{name: OuterRef(name) for name in ("layer", "side", "start")}).values("end")
    moved = []
    for suspect in Suspect.objects.filter(layer__in=layers).annotate(end=Subquery(end)).exclude(end=None):
        if span := move(suspect.layer_id, suspect.side, (suspect.start, suspect.end)):
            suspect.layer, suspect.start = layers[suspect.layer_id], span[0]
            moved.append(suspect)
    Suspect.objects.bulk_update(moved, ["layer", "start"], batch_size=200)


def ever_suspected(corpus: Corpus, user: Person) -> QuerySet[Suspect]:
    """All that the last training found, where this person may read it."""
    return Suspect.objects.filter(training=training_of(corpus), layer__in=readable_gold(user, corpus).values("pk"))


def suspects_in(corpus: Corpus, user: Person) -> QuerySet[Suspect]:
    """Worst first. One drops out as soon as its sentence is corrected or its word is called right."""
    unchanged = Sentence.objects.filter(**{name: OuterRef(name) for name in ("layer", "side", "start", "text")})
    return (
        ever_suspected(corpus, user)
        .filter(Exists(unchanged))
        .exclude(word__in=corpus.right_spellings.values("word"))
        .select_related("layer__document")
        .order_by("-surprise", "pk")
    )


def call_right(corpus: Corpus, suspect: Suspect) -> None:
    if not corpus.right_spellings.filter(word=suspect.word).exists():
        corpus.right_spellings.create(word=suspect.word)


def suspect_again(corpus: Corpus, suspect: Suspect) -> None:
    corpus.right_spellings.filter(word=suspect.word).delete()
