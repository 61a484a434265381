"""Score an alignment against gold: precision, recall and F1.

Each is a file or a folder of beads, ladders, pairs (TSV, TMX, …) or line-parallel files.
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from aligners import metrics
from aligners.bitext import Link
from aligners.errors import InputError
from aligners.text.languages import get_language
from alignui.cli.alignments import Langs, Stored, stored_at, stored_in
from alignui.cli.files import complain


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="GOLD PREDICTED; or four line-parallel files, gold first")
    add("--langs", nargs=2, metavar=("SRC", "TGT"), help="needed to compare beads with text, or to read TMX or XLSX")
    add("--json", action="store_true", help="print the figures for a program")


def run(args: argparse.Namespace) -> int:
    langs = (get_language(args.langs[0]).code, get_language(args.langs[1]).code) if args.langs else None
    documents, by_number, failed = [], True, False
    for title, gold, predicted in _matched(args.paths, langs):
        if gold.links_file and (not predicted or predicted.links_file):
            documents.append((gold.links(), predicted.links() if predicted else []))
        else:
            by_number = False
            documents.append((gold.pairs(langs), predicted.pairs(langs) if predicted else []))
        if not predicted:
            complain(f"{title} has no prediction, so all its links count as missed.")
            failed = True
    figures = _figures(documents, metrics.MEASURES if by_number else ["strict"])
    if not figures["gold links"]:
        raise InputError(f"{args.paths[0]} has no links to score against.")
    print(json.dumps(figures, indent=2) if args.json else _shown(figures))
    return int(failed)


def _matched(paths: Sequence[Path], langs: Langs) -> list[tuple[str, Stored, Stored | None]]:
    if len(paths) == 4:
        return [("", Stored(texts=paths[:2]), Stored(texts=paths[2:]))]
    if len(paths) != 2 or (paths[0].is_dir() != paths[1].is_dir() and all(map(Path.exists, paths))):
        raise InputError("Give the gold and then the prediction: two files, two folders, or four line-parallel files.")
    if not paths[0].is_dir():
        return [("", stored_at(paths[0], langs), stored_at(paths[1], langs))]
    gold, predicted = stored_in(paths[0], langs, prefer=".gold"), stored_in(paths[1], langs, prefer=".beads")
    if any(each.links_file or each.pairs_file for each in gold.values()):  # then texts alone are not yet aligned
        gold = {title: each for title, each in gold.items() if each.links_file or each.pairs_file}
    if not gold.keys() & predicted.keys():
        raise InputError(f"{paths[0]} and {paths[1]} have no alignments of the same name, like a.gold and a.beads.")
    suffixes = {title: each.links_file.suffix for title, each in predicted.items() if each.links_file}
    if ".beads" in suffixes.values():  # then gold that lies among them is no prediction
        predicted = {title: each for title, each in predicted.items() if suffixes.get(title) != ".gold"}
    return [(title, each, predicted.get(title)) for title, each in gold.items()]


def _figures(documents: Sequence[tuple[list[Link], list[Link]]], measures: Sequence[Any]) -> dict[str, Any]:
    beads = [([link.bead for link in gold], [link.bead for link in predicted]) for gold, predicted in documents]
    figures: dict[str, Any] = {"documents": len(documents)}
    for measure in measures:
        size = metrics.block_size([gold for gold, _ in beads])
        tallies = [block for each in beads for block in metrics.count_in_blocks(*each, measure, size)]
        tally = metrics.total(tallies)
        figures[measure] = {"P": tally.precision, "R": tally.recall, "F1": tally.f1, "95%": metrics.interval(tallies)}
        if measure == "strict":
            figures |= {"gold links": tally.gold, "predicted links": tally.predicted}
    judged = [
        each for (gold, _), (_, links) in zip(beads, documents, strict=True) for each in metrics.judge(gold, links)
    ]
    if judged and len(judged) == figures["predicted links"]:
        figures["errors in least sure fifth"] = metrics.errors_in_least_sure(judged)
        figures["calibration error"] = metrics.calibration_error(metrics.calibration(judged))
    return figures


def _shown(figures: dict[str, Any]) -> str:
    lines = [
        f"{name:<7} P {each['P']:.3f}  R {each['R']:.3f}  F1 {each['F1']:.3f}"
        f"  (95% interval {each['95%'].low:.3f} to {each['95%'].high:.3f})"
        for name, each in figures.items()
        if isinstance(each, dict)
    ]
    lines += [f"{name} {value:.3f}" for name, value in figures.items() if isinstance(value, float)]
    counts = ", ".join(f"{name} {value:,}" for name, value in figures.items() if isinstance(value, int))
    return "\n".join([*lines, f"{counts}; sentences without a counterpart are not counted"])
