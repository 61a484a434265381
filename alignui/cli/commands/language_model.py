"""Train a Kneser–Ney language model on a text, and print it in ARPA form or its perplexity on another text."""

import argparse
import sys

from aligners.toolkit import ORDERS, UNITS, Toolkit
from aligners.translation.language_model import MOST_ORDER, LanguageModel
from aligners.translation.spelling import usual_case
from aligners.words.tokens import tokens
from alignui.cli.language import add_text_arguments, sentences_of, toolkit_of, write_row


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_text_arguments(parser)
    parser.add_argument("--unit", choices=UNITS, default="words")
    parser.add_argument("--order", type=int, help=f"1 to {MOST_ORDER} (default: 3 for words, 4 for morphemes)")
    parser.add_argument("--perplexity", metavar="FILE", help="measure this text, in place of printing the model")


def run(args: argparse.Namespace) -> None:
    analyser = toolkit_of(args, args.lang).analyser(args.lang)
    sentences = usual_case([tokens(text) for text in sentences_of(args.file, args.lang, presplit=args.presplit)])
    counted = sentences if args.unit == "words" else analyser.in_morphemes(sentences)
    model = LanguageModel.train(counted, ORDERS[args.unit] if args.order is None else args.order)
    if not args.perplexity:
        sys.stdout.writelines(model.arpa())
        return
    parts = {f"{args.unit}.{args.lang}": model.to_arrays(), f"analyser.{args.lang}": analyser.to_arrays()}
    tests = sentences_of(args.perplexity, args.lang, presplit=args.presplit)
    measured = Toolkit([args.lang], parts.get).fluency(tests, args.lang, args.unit)
    write_row("perplexity", f"{measured.perplexity:.1f}")
    write_row(args.unit, measured.units)
    write_row("unknown", f"{measured.unknown:.1%}")
