"""Write a stored corpus's gold, a release of it, or its archive."""

import argparse

from aligners.formats import WRITERS
from alignui.cli.corpus_choice import add_corpus_arguments, chosen_corpus
from alignui.cli.files import file_or_folder, format_for, write


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_corpus_arguments(parser)
    add(
        "--format",
        choices=[*WRITERS, "release", "archive"],
        help="default: what the output's name ends in, or else tsv; several files come as one ZIP",
    )
    add("--one-sided", action="store_true", help="also sentences that have no counterpart")
    add("--details", action="store_true", help="also each link's document, offsets, shape, mark, who and how")
    add("--mistranslated", action="store_true", help="also links marked as mistranslated")
    add("--unaccepted", action="store_true", help="also links that nobody has accepted")
    add("-o", "--output", type=file_or_folder, help="a file, or a folder to put it in (default: standard output)")


def run(args: argparse.Namespace) -> None:
    corpus = chosen_corpus(args)
    from alignui.corpora.exporting import archive, gold, release
    from alignui.corpora.exporting.forms import SWITCHES

    choice = gold.Choice(corpus, **{name: getattr(args, name) for name in SWITCHES})
    if args.format == "archive":
        name, chunks = archive.archive(corpus)
    else:
        name, chunks = (
            release.release(choice)
            if args.format == "release"
            else gold.export(choice, args.format or format_for(args.output))
        )
    path = args.output / name if args.output and args.output.is_dir() else args.output
    write(chunks, path)
    if path:
        print(path)
