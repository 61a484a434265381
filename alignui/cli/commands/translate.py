"""Print a rough draft translation, one sentence a line. It is a reading aid, and no match for neural translation."""

import argparse

from alignui.cli.language import add_text_arguments, sentences_of, toolkit_of, write_row
from alignui.cli.progress import TerminalProgress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_text_arguments(parser, needs_tools=True)


def run(args: argparse.Namespace) -> None:
    translator = toolkit_of(args).translator(args.lang)
    sentences = sentences_of(args.file, args.lang, presplit=args.presplit)
    with TerminalProgress() as progress:
        for number, sentence in enumerate(sentences):
            progress(number / len(sentences), "Translating")
            write_row(translator.translate(sentence))
