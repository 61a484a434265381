"""Print each word with its dictionary form, part of speech, labels, suffixes and the pieces of its stem.

Columns are parted by tabs, and sentences by a blank line.
"""

import argparse

from alignui.cli.language import add_text_arguments, sentences_of, toolkit_of, write_row
from alignui.cli.progress import TerminalProgress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_text_arguments(parser)


def run(args: argparse.Namespace) -> None:
    tagger = toolkit_of(args, args.lang).tagger(args.lang)
    sentences = sentences_of(args.file, args.lang, presplit=args.presplit)
    with TerminalProgress() as progress:
        for number, sentence in enumerate(sentences):
            progress(number / len(sentences), "Analysing")
            for word, pos, analysis, pieces in tagger.read(sentence):
                suffixes = "+".join(suffix.form for suffix in analysis.suffixes if suffix.form)
                write_row(word, analysis.lemma, pos, ",".join(analysis.labels), suffixes, "+".join(pieces))
            write_row()
