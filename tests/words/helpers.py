from alignui.corpora.spans import SpanLink
from alignui.corpora.texts import read_texts
from alignui.editor import operations, tables
from alignui.editor.edits import Seen
from alignui.editor.layers import start_layer
from alignui.runs.jobs.running import run_waiting
from alignui.words.edits import LinkWords
from alignui.words.proposing import words_of
from alignui.words.upkeep import update_index
from tests.factories import make_document


def make_layer(corpus, source, target, title="Village", **options):
    document = make_document(corpus, source, target, title)
    texts = read_texts(document)
    pairs = zip(texts[0].sentences, texts[1].sentences, strict=True)
    return start_layer(document, [SpanLink((s[1:3],), (t[1:3],), 0.95) for s, t in pairs], **options)


def rows(layer):
    return tables.rows_of(layer.links.order_by("place"))


def edit(layer, user, kind, *numbers, **fields):
    seen = tuple(Seen(row.source, row.target, row.version) for row in map(rows(layer).__getitem__, numbers))
    return operations.apply(layer, user, kind(seen=seen, **fields), realign=False)


def link_words(layer, user, number, links, accept=True):
    return edit(layer, user, LinkWords, number, links=links, accept=accept)


def words_at(layer, number):
    return words_of(layer, rows(layer)[number].key)


def index(corpus, **options):
    update_index(corpus, None, **options)
    assert all(job.state == "done" for job in run_waiting())
