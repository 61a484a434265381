"""List the names in a text, commonest first, each with its kind and count."""

import argparse
from collections import Counter

from alignui.cli.language import add_text_arguments, sentences_of, toolkit_of, write_row
from alignui.cli.progress import TerminalProgress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_text_arguments(parser)


def run(args: argparse.Namespace) -> None:
    finder, counts = toolkit_of(args, args.lang).finder(args.lang), Counter[tuple[str, str]]()
    sentences = sentences_of(args.file, args.lang, presplit=args.presplit)
    with TerminalProgress() as progress:
        for number, sentence in enumerate(sentences):
            progress(number / len(sentences), "Finding names")
            counts.update((name.text, name.kind) for name in finder.find(sentence))
    for (name, kind), count in counts.most_common():
        write_row(name, kind, count)
