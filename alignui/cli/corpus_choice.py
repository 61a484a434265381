"""For the commands that work on one stored corpus."""

import argparse
from typing import TYPE_CHECKING

from aligners.errors import InputError
from alignui.cli.stored import add_data_argument, setup_django

if TYPE_CHECKING:
    from alignui.corpora.models import Corpus


def add_corpus_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--corpus", required=True, help="its name, or the number in its page's address")
    add_data_argument(parser)


def chosen_corpus(args: argparse.Namespace) -> "Corpus":
    setup_django(args.data)
    from alignui.corpora.models import Corpus

    corpora = list(Corpus.objects.filter(deleted_at=None).order_by("pk"))
    matches = [each for each in corpora if str(each.pk) == args.corpus]
    matches = matches or [each for each in corpora if each.name.casefold() == args.corpus.strip().casefold()]
    if len(matches) != 1:
        known = ", ".join(f"{each.pk} ({each})" for each in matches or corpora) or "none yet"
        raise InputError(f"“{args.corpus}” does not name one corpus. There are: {known}.")
    return matches[0]
