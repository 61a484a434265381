"""Fit the weights that the ranker and the neural method ship with. For developers; it needs the distil extra."""

import argparse
from pathlib import Path

from aligners.arrays import pack
from aligners.learning.model import SHIPPED, weights_to_arrays
from aligners.learning.parallel import read_parallel
from alignui.cli.commands.distil import add_sources
from alignui.cli.progress import TerminalProgress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_sources(parser, required=True)
    parser.add_argument("--only", choices=("ranker", "neural"), help="leave the other method's weights as they are")
    parser.add_argument("--share", type=float, default=1, help="of the usual amount of made-up text; less is quicker")
    parser.add_argument("-o", "--output", type=Path, default=SHIPPED, metavar="FOLDER", help="default: the package's")


def run(args: argparse.Namespace) -> None:
    from aligners.learning.shipping import fit_all

    texts, dictionaries = read_parallel(args.parallel), read_parallel(args.dictionaries)
    args.output.mkdir(parents=True, exist_ok=True)
    with TerminalProgress() as progress:
        for name, weights in fit_all(texts, dictionaries, args.encoder, args.only, args.share, progress):
            (args.output / f"{name}.npz").write_bytes(pack(weights_to_arrays(weights)))
