"""The sample corpora that a new installation starts with, so that every page has something to show."""

from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User

from aligners.formats import beads
from aligners.formats.base import File
from aligners.text.languages import get_language
from aligners.text.sentences import split_text
from alignui.corpora.documents import create_corpus, create_document
from alignui.corpora.models import Corpus, Document
from alignui.corpora.texts import read_texts
from alignui.editor.adopting import adopt
from alignui.editor.models import How
from alignui.editor.rows import FullLink, Piece
from alignui.language.training import train_in_background
from alignui.runs.aligning import align_documents
from alignui.runs.comparing import compare_in_background

LABEL = "Model-written sample"
DESCRIPTION = (
    "A sample to try things on. Its texts and accepted links are model-written and model-labelled, "
    "and never train a ranker for your own corpora."
)
# Of the last document's gold; the rest is left for the person to try.
SHARE_ACCEPTED = 0.3


def install_samples(owner: User) -> list[Corpus]:
    folders = sorted((settings.ASSETS / "fixtures" / "samples").iterdir(), reverse=True)
    return [_install(folder, owner) for folder in folders if folder.is_dir()]


def _install(folder: Path, owner: User) -> Corpus:
    source, target = (get_language(code) for code in folder.name.split("-"))
    name = f"{source.name}–{target.name} sample"
    corpus = create_corpus(owner, name, source.code, target.code, is_sample=True, description=DESCRIPTION)
    gold_files = sorted(folder.glob("*.gold"))
    documents = [_store(corpus, path) for path in gold_files]
    align_documents(corpus, documents)
    for document, path in zip(documents, gold_files, strict=True):
        gold, finished = _read_gold(document, path), document != documents[-1]
        accepted = gold if finished else gold[: int(len(gold) * SHARE_ACCEPTED)]
        adopt(document.layers.get(), owner, accepted, How.IMPORT)
        document.status = Document.Status.DONE if finished else Document.Status.IN_PROGRESS
        document.save(update_fields=["status"])
    compare_in_background(corpus, owner)
    train_in_background(corpus, owner)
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
