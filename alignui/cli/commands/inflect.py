"""Build a Tamil, Telugu or Kannada word from its dictionary form and labels."""

import argparse

from aligners.morphology.generation import inflect
from aligners.morphology.labels import LABELS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lemma", metavar="WORD", help="the dictionary form")
    parser.add_argument("labels", nargs="*", metavar="LABEL", help=f"by name, or as {', '.join(LABELS)}")
    parser.add_argument("--lang", required=True, help="ta, te or kn")


def run(args: argparse.Namespace) -> None:
    print(inflect(args.lemma, [label for typed in args.labels for label in typed.split(",")], args.lang))
