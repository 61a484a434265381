"""List the sentences of a text that look like OCR damage, likeliest first: number, word, reason and sentence."""

import argparse

from aligners.translation.damage import suspects
from alignui.cli.language import add_text_arguments, sentences_of, toolkit_of, write_row


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_text_arguments(parser)


def run(args: argparse.Namespace) -> None:
    known = toolkit_of(args, args.lang).analyser(args.lang).counts
    sentences = sentences_of(args.file, args.lang, presplit=args.presplit)
    for number, start, end, reason, _ in suspects(sentences, known):
        write_row(number + 1, sentences[number][start:end], reason, sentences[number])
