"""Stored corpora for the editor's benchmark."""

from collections.abc import Sequence

from django.contrib.auth.models import User

from aligners.bitext import Sentence, SplitText
from aligners.text.sentences import split_text
from alignui.corpora.documents import create_corpus, create_document
from alignui.corpora.models import Corpus
from alignui.corpora.spans import SpanLink
from alignui.editor.layers import start_layer
from alignui.editor.models import Layer
from alignui.runs.aligning import align_documents
from alignui.runs.schedule import set_schedule
from benchmarks.server import PASSWORD
from benchmarks.sets import langs_of, read_set


def owner() -> User:
    return User.objects.filter(username="owner").first() or User.objects.create_superuser("owner", password=PASSWORD)


def new_corpus(name: str) -> Corpus:
    corpus = create_corpus(owner(), name, *langs_of(name))
    set_schedule(corpus, 0)  # retraining would learn from the gold that is being measured
    return corpus


def lined(sentences: Sequence[Sentence], lang: str, times: int = 1) -> SplitText:
    return split_text("\n".join([sentence.text for sentence in sentences] * times), lang, presplit=True)


def repeated_layers(sizes: Sequence[int]) -> dict[int, Layer]:
    """The same 200 lines of news and their proposals, repeated, so that documents differ in nothing but length."""
    corpus = new_corpus("te-kn-news")
    sides: tuple[list[Sentence], list[Sentence]] = [], []
    for example in read_set("te-kn-news"):
        if min(map(len, sides)) < 200:
            sides[0].extend(example.bitext.source)
            sides[1].extend(example.bitext.target)
    block = [lined(side, lang) for side, lang in zip(sides, corpus.langs, strict=True)]
    (run,) = align_documents(corpus, [create_document(corpus, "Block", *block)])
    links, lengths = run.span_links(), [len(text.content) + 1 for text in block]

    def moved(link: SpanLink, times: int) -> SpanLink:
        source, target = (
            tuple((start + times * length, end + times * length) for start, end in spans)
            for spans, length in zip(link[:2], lengths, strict=True)
        )
        return link._replace(source=source, target=target, alternatives=tuple(moved(each, times) for each in link[4]))

    layers = {}
    for size in sizes:
        times = -(-size // min(map(len, sides)))
        texts = [lined(side, lang, times) for side, lang in zip(sides, corpus.langs, strict=True)]
        document = create_document(corpus, f"{size:,} sentences", *texts)
        repeated = [moved(link, turn) for turn in range(times) for link in links]
        layers[size] = start_layer(document, repeated, texts=dict(enumerate(texts)))
    return layers
