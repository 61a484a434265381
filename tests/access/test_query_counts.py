"""No page or list of the API asks the database once for each thing that it shows."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from alignui.accounts import links
from alignui.api.tokens import make_token
from alignui.corpora import trash
from alignui.corpora.documents import create_corpus
from alignui.corpora.models import Role
from alignui.runs.aligning import align_documents
from alignui.runs.versions import add_version
from alignui.teams import assignments
from tests.access.walking import routes
from tests.conftest import person
from tests.evaluation.helpers import predict
from tests.factories import GOLD, make_document
from tests.teams.helpers import align

MOST = 30
# These read each document that the links on one page come from, so the size of a page bounds them.
BY_DOCUMENT = ("evaluation:links", "evaluation:standing")


def add_more_of_everything(corpus, owner, turn):
    documents = [make_document(corpus, title=f"More {turn} {number}") for number in range(3)]
    align_documents(corpus, documents)
    align(documents[0].layers.get(), owner, GOLD[:3])
    predict(documents[0], GOLD, f"Guess {turn}")
    assignments.assign(corpus, documents[:2], [owner, person(f"more{turn}", corpus, Role.ANNOTATOR)], by=owner)
    trash.delete_documents(corpus, [documents[2].pk])
    create_corpus(owner, "More", "en", "ta")
    trash.delete_corpus(create_corpus(owner, "Gone", "en", "ta"))
    add_version(corpus, "ranker", {}, seen=[], created_by=owner)
    links.invitation_path(owner, "More", corpus, Role.VIEWER)
    make_token(owner, "More")
    corpus.jobs.create(user=owner, state="failed", message="More")
    corpus.dictionary.create(source=f"పదం{turn}", target="ಪದ", verdict="uploaded")
    corpus.name_pairs.create(source=f"పేరు{turn}", target="ಹೆಸರು", kind="person")
    corpus.word_corrections.create(lang="te", word=f"పదం{turn}", lemma="పదం", pos="NOUN")


def query_counts(cast, scene):
    """Of the second look, since the first may work out scores that are then kept."""
    counts = {}
    for route in routes():
        if "get" in route.rule and route.name not in BY_DOCUMENT:
            client = cast["administrator" if route.rule["get"] == "administrator" else "owner"]
            if "Content-Disposition" not in client.get(route.url(scene)).headers:
                with CaptureQueriesContext(connection) as queries:
                    client.get(route.url(scene))
                counts[route.name] = len(queries)
    return counts


def test_queries_are_few_and_do_not_grow_with_what_is_listed(cast, scene, corpus, owner):
    add_more_of_everything(corpus, owner, 0)
    before = query_counts(cast, scene)
    for turn in range(1, 4):
        add_more_of_everything(corpus, owner, turn)
    after = query_counts(cast, scene)
    assert {name: (before[name], count) for name, count in after.items() if count > min(before[name], MOST)} == {}
