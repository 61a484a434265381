"""The parts of the load benchmark that need Django: `python -m benchmarks.load_data STEP ARGUMENT...`"""

import json
import sys
import time
from itertools import pairwise

from alignui.cli.stored import setup_django
from benchmarks.sets import read_set

LINKS_AN_ARTICLE = 200
BOOKS = 12


def fill(sentences: int, people: int) -> list[tuple[int, str, int]]:
    """One corpus of aligned articles, and some whole books waiting to be aligned. Gives each person's seat."""
    from django.contrib.auth.models import User
    from django.test import Client

    from aligners.text.sentences import split_text
    from alignui.corpora.documents import create_corpus, create_document
    from alignui.corpora.models import Member, Role
    from alignui.editor.gold import gold_layers
    from alignui.editor.layers import start_layer
    from alignui.runs.aligning import align_documents, learn_statistics

    ((book, gold, *_),) = [(example.bitext, example.gold) for example in read_set("te-kn-book")]
    corpus = create_corpus(User.objects.create_superuser("owner"), "Load", *book.langs)

    def texts(start: tuple[int, ...], end: tuple[int, ...]) -> list:
        sides = zip((book.source, book.target), start, end, book.langs, strict=True)
        return [split_text("\n".join(s.text for s in side[a:b]), lang, presplit=True) for side, a, b, lang in sides]

    starts = [(source[0], target[0]) for source, target in gold if source and target][::LINKS_AN_ARTICLE]
    articles = [texts(*edges) for edges in pairwise(starts)]
    runs = align_documents(corpus, [create_document(corpus, "Article", *article) for article in articles])
    links = [run.span_links() for run in runs]
    size = sum(len(text.sentences) for article in articles for text in article)
    for _ in range(sentences // size):
        for article, its_links in zip(articles, links, strict=True):
            start_layer(create_document(corpus, "Copy", *article), its_links, texts=dict(enumerate(article)))
    whole = texts((0, 0), (len(book.source), len(book.target)))
    for _ in range(BOOKS):
        create_document(corpus, "Book", *whole)
    learn_statistics(corpus)

    seats = []
    for number, layer in enumerate(gold_layers(corpus).order_by("pk")[:people]):
        user, client = User.objects.create_user(f"person{number}"), Client()
        Member.objects.create(corpus=corpus, user=user, role=Role.ANNOTATOR)
        client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
        seats.append((user.pk, str(client.session.session_key), layer.pk))
    return seats


def keep_aligning(seconds: int) -> float:
    """Have the server's workers align one book after another. Gives the share of the time that one was running."""
    from alignui.corpora.models import Document
    from alignui.runs.aligning import align_in_background

    end, looks = time.monotonic() + seconds, []
    for book in Document.objects.filter(title="Book", layers=None):
        job = align_in_background(book.corpus, [book], None)
        while job.active and time.monotonic() < end:
            time.sleep(0.1)
            job.refresh_from_db(fields=["state", "message"])
            looks.append(job.state == "running")
        if job.state == "failed":
            raise RuntimeError(job.message)
        if job.active:
            return sum(looks) / len(looks)
    raise RuntimeError("The books ran out.")


def wait_for_workers() -> None:
    """Until the daily upkeep, with which a new server begins, is over."""
    from alignui.runs.jobs.models import Job

    while not Job.objects.exists() or Job.objects.filter(state__in=Job.ACTIVE).exists():
        time.sleep(0.2)


def stored() -> tuple[int, list[str]]:
    from alignui.editor.models import Operation, Sentence

    return Sentence.objects.count(), list(Operation.objects.values_list("uid", flat=True))


if __name__ == "__main__":
    setup_django()
    print(json.dumps(globals()[sys.argv[1]](*map(int, sys.argv[2:]))))
