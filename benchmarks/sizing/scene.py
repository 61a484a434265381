"""A corpus in mid-work, with one of everything that an address can name.

At the usual size it has 20 articles of 20 links, a book of 350, and three people. Half of the articles and half of the
book are accepted, and two people have aligned a copy of the book independently.
"""

from collections.abc import Callable, Sequence
from typing import Any

from django.contrib.auth.models import User

from aligners.formats.base import File
from aligners.text.sentences import split_text
from alignui.accounts import links
from alignui.accounts.models import OneTimeLink
from alignui.corpora import trash
from alignui.corpora.documents import create_corpus, create_document
from alignui.corpora.importing import previews, revisions, uploads
from alignui.corpora.importing.models import Draft
from alignui.corpora.models import Corpus, Document, Member, Role
from alignui.editor.edits import Accept, Flag, Merge, Seen
from alignui.editor.gold import all_links
from alignui.editor.models import Layer
from alignui.editor.operations import apply
from alignui.editor.tables import batches, rows_of
from alignui.evaluation import audits
from alignui.evaluation.cards import Scope
from alignui.language.training import train_in_background
from alignui.runs.aligning import align_in_background
from alignui.runs.comparing import compare_in_background
from alignui.runs.jobs.models import Job
from alignui.runs.retraining import retrain_in_background
from alignui.runs.schedule import set_schedule
from alignui.teams import assignments, status
from alignui.words.edits import LinkWords
from alignui.words.stored import pair_of
from alignui.words.upkeep import update_index
from benchmarks.server import PASSWORD
from benchmarks.sizing import LANGS, verses

ARTICLES, ARTICLE_LINKS, BOOK_LINKS = 20, 20, 350

Pairs = Sequence[tuple[str, str]]


def build(times: int, run_jobs: Callable[[], None]) -> dict[str, Any]:
    """The value of each argument of an address, and of each placeholder in requests.toml."""
    owner = User.objects.create_superuser("owner", password=PASSWORD)
    corpus = create_corpus(owner, "Verses", *LANGS)
    corpus.role = Role.OWNER
    set_schedule(corpus, 0)
    people = [User.objects.create_user(f"person{number}") for number in range(2 * times)]
    Member.objects.bulk_create(Member(corpus=corpus, user=user, role=Role.ANNOTATOR) for user in people)
    text, rest = verses()[: BOOK_LINKS * times], verses()[BOOK_LINKS * times :]
    book, shared = _store(corpus, text), _store(corpus, text)
    articles = [_store(corpus, part) for part in batches(rest[: ARTICLES * ARTICLE_LINKS * times], ARTICLE_LINKS)]
    align_in_background(corpus, [book, shared, *articles], owner)
    run_jobs()
    gold = book.layers.get()
    _work_on(gold, owner, share=0.5)
    for article in articles[::2]:
        _work_on(article.layers.get(), owner)
    assignments.assign(corpus, articles, [owner], by=owner)
    assignments.assign(corpus, [shared], people[:2], by=owner, independent=True)
    run_jobs()
    for user, merged in zip(people, (0, 10), strict=False):
        _work_on(user.layers.get(), user, merge_every=merged)
        status.hand_in(shared, user)
    trash.delete_documents(corpus, [article.pk for article in articles[1::10]])
    trash.delete_corpus(deleted_corpus := create_corpus(owner, "Deleted", *LANGS))
    corpus.dictionary.create(source="king", target="ராஜா", verdict="uploaded")
    compare_in_background(corpus, owner)
    retrain_in_background(corpus, owner, ["ranker"])
    train_in_background(corpus, owner)
    update_index(corpus, owner)
    run_jobs()
    audits.draw(Scope(corpus, book), audits.SIZES[0], owner)
    invitation = links.invitation_path(owner, "A colleague", corpus, Role.VIEWER)
    last = rows_of(gold.links.filter(source_count=1, target_count=1).order_by("-place")[:1])[0]
    files = _files(gold, text)
    revision = revisions.stage(book, owner, "ta", File("revised.txt", files["revised"].encode()), presplit=False)
    return files | {
        "revision_id": revision.pk,
        "corpus_id": corpus.pk,
        "deleted_corpus_id": deleted_corpus.pk,
        "document_id": book.pk,
        "deleted_document_id": articles[1].pk,
        "shared_document_id": shared.pk,
        "article_id": articles[3].pk,
        "article_ids": [article.pk for article in articles[::2]],
        "layer_id": gold.pk,
        "own_layer_id": people[0].layers.get().pk,
        "key": last.key,
        "seen": [{"source": last.source, "target": last.target}],
        "keys": ",".join(map(str, gold.links.values_list("key", flat=True)[:30])),
        "owner_id": owner.pk,
        "user_id": people[0].pk,
        "token": invitation.split("/")[2],
        "invitation_id": OneTimeLink.objects.get().pk,
        "job_id": Job.objects.create(corpus=corpus, user=owner, state="failed", message="Failed.").pk,
        "language_upload_id": corpus.language_uploads.create(lang="ta", kind="text", sentences=0).pk,
        "suspect_id": corpus.language_trainings.get().suspects.earliest("pk").pk,
        "topic": "formats",
        "picture": "editor.png",
        "script": "upload_to_gold.py",
        "lang": "ta",
        "unit": "words",
        "format_name": "tsv",
        "name": "ranker",
        "number": 1,
        "run_id": gold.started_from_id,
        "setup_id": book.runs.earliest("pk").setup_id,
        "setup_ids": list(corpus.setups.values_list("pk", flat=True)[:3]),
        "audit_id": corpus.audits.get().pk,
        "item_id": corpus.audits.get().items.earliest("pk").pk,
        **_preview(corpus, owner, text),
    }


def _sides(pairs: Pairs) -> list[str]:
    return ["\n".join(side) for side in zip(*pairs, strict=True)]


def _store(corpus: Corpus, pairs: Pairs) -> Document:
    texts = [split_text(side, lang) for side, lang in zip(_sides(pairs), LANGS, strict=True)]
    return create_document(corpus, pairs[0][0][:40], *texts)


def _work_on(layer: Layer, user: User, share: float = 1, merge_every: int = 0) -> None:
    def seen() -> list[Seen]:
        return [Seen(*row.sides) for row in rows_of(layer.links.order_by("place"))]

    for neighbours in batches(seen(), merge_every) if merge_every else ():
        if len(neighbours) > 1:
            apply(layer, user, Merge(seen=tuple(neighbours[:2])), realign=False)
    rows = seen()
    for batch in batches(rows[: int(share * len(rows))], 25):
        apply(layer, user, Accept(seen=tuple(batch)), realign=False)
    if layer.is_gold:
        apply(layer, user, Flag(seen=(rows[-1],)), realign=False)
        apply(layer, user, LinkWords(seen=(next(each for each in rows if all(each[:2])),), links="0-0", accept=True))


def _files(gold: Layer, text: Pairs) -> dict[str, str]:
    """What a person might send: the book again, a revision of it, and links of its words."""
    source, target = _sides(text)
    words = [[" ".join(side) for side in pair_of(link)] for link in all_links(gold) if all(link[:2])]
    return {
        "source": source,
        "target": target,
        "revised": "\n".join(pair[1] for number, pair in enumerate(text) if number % 20),
        "passage": "\n".join(pair[1] for pair in text[: len(text) // 175]),
        "pairs": "\n".join(map("\t".join, words)),
        "dictionary": "\n".join("\t".join(side.split()[-2] for side in pair) for pair in text),
        "source_words": "\n".join(pair[0] for pair in words),
        "target_words": "\n".join(pair[1] for pair in words),
        "word_links": "0-0\n" * len(words),
        "beads": "[0]:[0]\n",
    }


def _preview(corpus: Corpus, user: User, text: Pairs) -> dict[str, int]:
    upload = uploads.start_upload(corpus, user)
    uploads.add_files(upload, map(File, (f"book.{lang}" for lang in LANGS), map(str.encode, _sides(text))))
    previews.prepare(upload)
    return {"upload_id": upload.pk, "draft_id": Draft.objects.get(part__upload=upload).pk}
