"""Make a table of word vectors for the ranker, for any of LaBSE's languages.

It needs the distil extra, and takes about a minute for each language. To use the table, set the environment
variable ALIGNUI_VECTORS to its path.
"""

import argparse
from pathlib import Path

from aligners.arrays import pack
from aligners.evidence.encoder import LABSE
from aligners.formats.base import File
from aligners.learning.distilling import distil
from aligners.learning.parallel import read_parallel
from aligners.methods.base import within
from aligners.text.languages import get_language
from alignui.cli.files import file_only
from alignui.cli.progress import TerminalProgress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--langs", nargs="+", required=True, metavar="LANG", help="language codes, such as en bn")
    parser.add_argument(
        "-o", "--output", type=file_only, required=True, metavar="FILE", help="where to write the table"
    )
    parser.add_argument(
        "--sample",
        nargs=2,
        action="append",
        default=[],
        metavar=("LANG", "FILE"),
        help="running text from which to take a language's common words",
    )
    add_sources(parser, required=False)


def add_sources(parser: argparse.ArgumentParser, *, required: bool) -> None:
    files = {"nargs": "+", "type": Path, "default": [], "metavar": "TSV"}
    lines = "line-parallel text, under a row of language codes"
    parser.add_argument("--parallel", required=required, help=lines, **files)  # type: ignore[arg-type]
    parser.add_argument("--dictionaries", help="words and their translations, likewise", **files)  # type: ignore[arg-type]
    parser.add_argument("--encoder", default=LABSE, help="a model's name on the hub, or its folder")


def run(args: argparse.Namespace) -> None:
    langs = [get_language(lang).code for lang in args.langs]
    samples = {get_language(lang).code: File.at(Path(path)).text() for lang, path in args.sample}
    texts, dictionaries = read_parallel(args.parallel), read_parallel(args.dictionaries)
    args.output.parent.mkdir(parents=True, exist_ok=True)
    with TerminalProgress() as progress:
        pieces = distil(args.encoder, langs, samples, within(progress, 0, 0.9))
        if texts or dictionaries:
            from aligners.learning.sharpening import sharpen

            table = sharpen(pieces, texts, dictionaries, within(progress, 0.9, 1))
        else:
            table = pieces.table()
    args.output.write_bytes(pack(table.arrays, compress=False))
