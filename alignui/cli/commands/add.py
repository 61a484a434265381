"""Add files to a stored corpus, as its Add documents page does, but with no preview.

Texts are aligned as soon as `alignui serve` or a worker is running.
"""

import argparse
from pathlib import Path

from aligners.formats.zips import files_under
from alignui.cli.corpus_choice import add_corpus_arguments, chosen_corpus
from alignui.cli.files import complain
from alignui.cli.progress import TerminalProgress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="files, folders or ZIP files")
    add_corpus_arguments(parser)
    lines = parser.add_mutually_exclusive_group().add_argument
    lines("--presplit", dest="lines", action="store_const", const="sentences", help="each line is one sentence")
    lines("--parallel", dest="lines", action="store_const", const="parallel", help="line n translates line n")
    add("--gold", action="store_true", help="accept the links that the files hold, in the name of the corpus's owner")


def run(args: argparse.Namespace) -> int:
    corpus = chosen_corpus(args)
    from alignui.corpora.importing import unattended, uploads

    owner = corpus.members.order_by("-role", "pk")[0].user
    upload = uploads.start_upload(corpus, owner, lines=args.lines or "running")
    try:
        uploads.add_files(upload, files_under(args.paths))
        with TerminalProgress() as progress:
            outcome = unattended.add_now(upload, progress, args.gold, insist=False, details={})
    finally:
        if upload.pk:
            uploads.discard(upload)
    for said in outcome["problems"] + outcome["notes"]:
        complain(said)
    print(f"Documents added to “{corpus}”: {len(outcome['documents']):,}.")
    return int(bool(outcome["problems"]))
