"""Find the parameters with which a method scores best against gold.

The folder holds DOC.te, DOC.kn and their beads in DOC.gold. The held-out score is what to expect on new documents.
"""

import argparse
from collections.abc import Mapping, Sequence
from pathlib import Path

from aligners.aligning import chosen_method, load_resources
from aligners.bitext import Example
from aligners.errors import InputError
from aligners.learning.tuning import Tuning, spread, tunable, tune
from aligners.methods import get_method
from aligners.methods.base import Method
from alignui.cli.alignments import Stored, stored_in
from alignui.cli.files import complain
from alignui.cli.inputs import Inputs, add_method_arguments, assignments, read_inputs
from alignui.cli.progress import TerminalProgress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path)
    add_method_arguments(parser)
    add(
        "--vary",
        action="append",
        default=[],
        metavar="NAME[=A,B,C|=LOW:HIGH[:STEPS]]",
        help="a parameter to tune, and the values to try; may repeat (default: the first two, over their ranges)",
    )
    add("--search", choices=("grid", "climb"), default="grid", help="every setting (default), or hill climbing")
    add("--all", action="store_true", help="also print the F1 of every setting tried")


def run(args: argparse.Namespace) -> int:
    method, held = get_method(chosen_method(args.method, pivot=bool(args.pivot))), assignments(args.set)
    wanted = args.vary or [each.name for each in tunable(method) if each.name not in held][:2]
    axes = {name: _values(method, name, values) for name, _, values in (each.partition("=") for each in wanted)}
    if not args.folder.is_dir():
        raise InputError(f"“{args.folder}” is not a folder. Give the one that holds the texts and their .gold files.")
    stored = stored_in(args.folder, tuple(args.langs), prefer=".gold").items()
    gold = {
        title: each for title, each in stored if each.texts and each.links_file and each.links_file.suffix == ".gold"
    }
    args.presplit = args.presplit or all(each.documents(tuple(args.langs))[1] for each in gold.values())
    with TerminalProgress() as progress:
        inputs = read_inputs([args.folder], args, progress)
        resources = load_resources(method.name, tuple(args.langs), args.dictionary, args.model)
        examples = _examples(inputs, gold)
        found = tune(
            examples, method.name, axes, search=args.search, parameters=held, resources=resources, progress=progress
        )
    _report(found, every=args.all)
    return int(inputs.failed)


def _values(method: Method, name: str, given: str) -> Sequence[object] | None:
    parameter = next((each for each in tunable(method) if each.name == name), None)
    if ":" not in given or not parameter:
        return given.split(",") if given else None
    low, high, steps = [*given.split(":", 2), "7"][:3]
    if not steps.isdecimal() or not 2 <= int(steps) <= 100:
        raise InputError(f"In {name}={given}, the number of steps must be from 2 to 100.")
    return spread(parameter, int(steps), low, high)


def _examples(inputs: Inputs, gold: Mapping[str, Stored]) -> list[Example]:
    bitexts, examples = iter(inputs.bitexts), []
    for title, documents in inputs.documents.items():
        links = gold[title].links() if title in gold else []
        if not links:
            complain(f"{title} has no gold ({title}.gold), so it is aligned but not scored.")
        examples += [Example(next(bitexts), [link.bead for link in each.renumbered(links)]) for each in documents]
    return examples


def _report(found: Tuning, *, every: bool) -> None:
    def options(parameters: dict[str, object]) -> str:
        return " ".join(f"--set {name}={value}" for name, value in parameters.items())

    for trial in found.trials if every else ():
        print(f"F1 {trial.tally.f1:.3f}  {options(trial.parameters)}")
    low, high = found.gain.interval
    print(f"Best of {len(found.trials)} settings: {options(found.best)}")
    print(f"Untuned    F1 {found.untuned.f1:.3f}")
    print(f"Tuned      F1 {found.tuned.f1:.3f}  on the gold that it was tuned on")
    print(f"Held out   F1 {found.held_out.f1:.3f}  on gold that it was not tuned on, in {found.folds} folds")
    print(f"Gain       {found.gain.difference:+.3f}    95% interval {low:+.3f} to {high:+.3f}")
