"""The sample corpora that a new installation starts with, so that every page has something to show."""

from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from aligners.formats import beads
from aligners.formats.base import File
from aligners.methods.base import Progress, quietly
from aligners.text.languages import get_language
from aligners.text.sentences import split_text
from alignui.corpora.access import corpora_of
from alignui.corpora.documents import create_document, describe
from alignui.corpora.models import Corpus, Document, Member, Role
from alignui.corpora.texts import read_texts
from alignui.editor.adopting import adopt
from alignui.editor.layers import start_layer
from alignui.editor.models import How
from alignui.editor.rows import FullLink, Piece
from alignui.language.training import train_in_background
from alignui.runs.aligning import align_documents
from alignui.runs.comparing import compare_in_background
from alignui.runs.jobs.models import Job
from alignui.runs.jobs.queue import enqueue

LABEL = "Model-written sample"
DESCRIPTION = (
    "A sample to try things on. Its texts and accepted links are model-written and model-labelled, "
    "and never train a ranker for your own corpora."
)


def install_in_background(owner: User) -> Job:
    return enqueue(install_job, corpus=None, user=owner, title="Preparing two sample corpora")


def install_job(job: Job, progress: Progress) -> None:
    assert job.user
    install_samples(job.user, progress)


def install_samples(owner: User, progress: Progress = quietly) -> list[Corpus]:
    """Those that the person does not have yet."""
    present = {corpus.langs for corpus in corpora_of(owner).filter(is_sample=True)}
    folders = sorted((settings.ASSETS / "fixtures" / "samples").glob("*-*"), reverse=True)
    corpora = []
    for done, folder in enumerate(folders):
        progress(done / len(folders), "")
        if tuple(folder.name.split("-")) not in present:
            corpora.append(_install(folder, owner))
    return corpora


def _install(folder: Path, owner: User) -> Corpus:
    """Until it is whole it is nobody's, and counts as deleted, so that a failed try is purged."""
    source, target = (get_language(code) for code in folder.name.split("-"))
    corpus = Corpus.objects.create(
        name=f"{source.name}–{target.name} sample",
        source_lang=source.code,
        target_lang=target.code,
        is_sample=True,
        description=DESCRIPTION,
        deleted_at=timezone.now(),
    )
    *finished, to_practise_on = gold_files = sorted(folder.glob("*.gold"))
    documents = {path: _store(corpus, path) for path in gold_files}
    for path in finished:  # no method proposed this gold, and nobody here accepted it
        adopt(start_layer(documents[path]), None, _read_gold(documents[path], path), How.IMPORT)
        describe(documents[path], {"status": Document.Status.DONE})
    align_documents(corpus, [documents[to_practise_on]])
    with transaction.atomic():
        describe(corpus, {"deleted_at": None})
        Member.objects.create(corpus=corpus, user=owner, role=Role.OWNER)
        compare_in_background(corpus, owner)
        train_in_background(corpus, owner)
    corpus.refresh_from_db()
    return corpus


def _store(corpus: Corpus, path: Path) -> Document:
    source, target = (split_text(path.with_suffix(f".{lang}").read_text("utf-8"), lang) for lang in corpus.langs)
    return create_document(corpus, source.sentences[0].text, source, target, source=LABEL, genre="Magazine")


def _read_gold(document: Document, path: Path) -> list[FullLink]:
    texts = read_texts(document)

    def pieces(side: int, numbers: tuple[int, ...]) -> tuple[Piece, ...]:
        sentences = [texts[side].sentences[number] for number in numbers]
        return tuple(Piece(side, sentence.start, sentence.end, sentence.text) for sentence in sentences)

    return [FullLink(pieces(0, link.source), pieces(1, link.target)) for link in beads.read_links(File.at(path))]
