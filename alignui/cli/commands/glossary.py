"""Pair the names of a parallel corpus by their sound, and print the bilingual glossary."""

import argparse

from aligners.formats.aligned import read_pairs
from aligners.text.names.pairing import GLOSSARY_FORMATS, glossary, write_glossary
from alignui.cli.files import open_file, write
from alignui.cli.language import add_tools_argument, toolkit_of
from alignui.cli.progress import TerminalProgress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pairs", metavar="PAIRS", help="gold pairs: TSV, CSV, XLSX, TMX or XLIFF")
    parser.add_argument("--langs", nargs=2, required=True, metavar=("SRC", "TGT"), help="language codes, such as en ta")
    parser.add_argument("--format", choices=GLOSSARY_FORMATS, default="tsv")
    add_tools_argument(parser)


def run(args: argparse.Namespace) -> None:
    langs, toolkit = tuple(args.langs), toolkit_of(args, *args.langs)
    finders, pairs = [toolkit.finder(lang) for lang in langs], read_pairs(open_file(args.pairs), langs)
    with TerminalProgress() as progress:
        entries = glossary([pair[:2] for pair in pairs], finders, progress)
    write(write_glossary(entries, langs, args.format))
