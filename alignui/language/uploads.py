"""Monolingual text for the language model, and treebanks for the tagger."""

from django.db.models import Sum
from django.db.models.functions import Length

from aligners.errors import InputError
from aligners.formats.base import File
from aligners.translation.monolingual import read_monolingual
from alignui.corpora.models import Corpus
from alignui.language.models import Upload
from alignui.language.tools import check_language

MOST_CHARACTERS = 100_000_000  # in all the uploads of a corpus


def add_upload(corpus: Corpus, lang: str, file: File) -> tuple[Upload, bool]:
    """Also whether it is new: uploading the same text again changes nothing."""
    content, sentences, is_treebank = read_monolingual(file, check_language(corpus, lang))
    uploads = corpus.language_uploads
    if same := uploads.filter(lang=lang, sentences=sentences, content=content).defer("content").first():
        return same, False
    if uploads.aggregate(total=Sum(Length("content"), default=0))["total"] + len(content) > MOST_CHARACTERS:
        raise InputError(f"A corpus takes {MOST_CHARACTERS:,} characters of extra text. Remove a file to make room.")
    kind = Upload.Kind.TREEBANK if is_treebank else Upload.Kind.TEXT
    return uploads.create(lang=lang, kind=kind, name=file.name[-300:], sentences=sentences, content=content), True
