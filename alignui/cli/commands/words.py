"""Align the words of two line-parallel files.

Prints a line of Pharaoh links for each pair: 0-2 joins the first source word to the third target word.
"""

import argparse
import sys
from pathlib import Path

from aligners.errors import InputError
from aligners.formats.base import File, naming
from aligners.words.aligning import DEFAULT, MODELS, align_words, check_alignments
from aligners.words.grid import Pair
from aligners.words.notation import WRITERS, Alignment, read_links, read_pairs
from aligners.words.scoring import score_pair, total
from aligners.words.symmetrising import DEFAULT_SYMMETRISATION, SYMMETRISATIONS
from alignui.cli.files import file_only, refuse_to_write_over
from alignui.cli.progress import TerminalProgress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="SRC", type=Path)
    parser.add_argument("target", metavar="TGT", type=Path)
    parser.add_argument("--langs", nargs=2, required=True, metavar="LANG", help="their languages, such as: en ta")
    parser.add_argument("--presplit", action="store_true", help="the words are already parted by spaces")
    parser.add_argument("--model", choices=MODELS, default=DEFAULT, help="default: %(default)s")
    parser.add_argument(
        "--symmetrise", choices=SYMMETRISATIONS, help=f"for the classic models; default: {DEFAULT_SYMMETRISATION}"
    )
    parser.add_argument("--dictionary", type=Path, metavar="FILE", help="a table of words and their translations")
    parser.add_argument("--corrected", type=Path, metavar="FILE", help="right links for some pairs, to learn from")
    parser.add_argument("--score", type=Path, metavar="GOLD", help="print the score against these links instead")
    parser.add_argument("--format", choices=WRITERS, default="pharaoh", help="default: %(default)s")
    parser.add_argument("--with-words", action="store_true", help="put both sides' words before each Pharaoh line")
    parser.add_argument("-o", "--output", type=file_only, metavar="FILE")


def run(args: argparse.Namespace) -> None:
    _check_options(args)
    langs = args.langs[0], args.langs[1]
    pairs = read_pairs(File.at(args.source), File.at(args.target), presplit=args.presplit)
    corrected, gold = _links(args.corrected, pairs), _links(args.score, pairs)
    if seen := corrected.keys() & gold.keys():
        raise InputError(f"Pair {min(seen) + 1:,} is both learnt from and scored, which would flatter the score.")
    dictionary = []
    if args.dictionary:
        from aligners.formats.dictionary import read_dictionary

        dictionary = read_dictionary(File.at(args.dictionary), langs)
    with TerminalProgress() as progress:
        links = align_words(
            pairs,
            langs=langs,
            model=args.model,
            symmetrise=args.symmetrise or DEFAULT_SYMMETRISATION,
            dictionary=dictionary,
            corrected=corrected,
            progress=progress,
        )
    lines = WRITERS[args.format](corrected.get(row, Alignment.of(each)) for row, each in enumerate(links))
    if gold:
        score = total(score_pair(links[row], right) for row, right in gold.items())
        figures = f"precision {score.precision:.3f}  recall {score.recall:.3f}  error rate {score.error_rate:.3f}"
        lines = iter([f"{figures}  ({len(gold):,} pairs)\n"])
    elif args.with_words:
        lines = ("\t".join([*map(" ".join, pair), line]) for pair, line in zip(pairs, lines, strict=True))
    if args.output:
        args.output.write_text("".join(lines), encoding="utf-8", newline="\n")
    else:
        sys.stdout.writelines(lines)


def _check_options(args: argparse.Namespace) -> None:
    if args.model == DEFAULT and args.symmetrise:
        raise InputError(f"The model “{DEFAULT}” weighs both directions itself. Use --symmetrise with another --model.")
    if args.model != DEFAULT and (args.dictionary or args.corrected):
        raise InputError(f"Only the model “{DEFAULT}” learns from --dictionary and --corrected.")
    if args.with_words and args.format != "pharaoh":
        raise InputError("--with-words needs a line for each pair, which only --format pharaoh has.")
    if args.output:
        refuse_to_write_over([args.source, args.target, args.dictionary, args.corrected, args.score], [args.output])


def _links(path: Path | None, pairs: list[Pair]) -> dict[int, Alignment]:
    if not path:
        return {}
    with naming(str(path)):
        links = read_links(File.at(path).lines())
        check_alignments(pairs, links)
    return links
