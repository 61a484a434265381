"""Retrain a stored corpus's methods on its accepted links."""

import argparse

from aligners.errors import InputError
from alignui.cli.corpus_choice import chosen_corpus
from alignui.cli.files import file_only
from alignui.cli.progress import TerminalProgress
from alignui.cli.stored import add_data_argument


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", help="its name, or the number in its address")
    parser.add_argument("--method", action="append", default=[], help="may be repeated (default: those in use)")
    parser.add_argument("--propose", action="store_true", help="then propose anew the links that nobody has touched")
    parser.add_argument(
        "-o", "--output", type=file_only, metavar="FILE", help="write the new model, for `align --model`"
    )
    add_data_argument(parser)


def run(args: argparse.Namespace) -> None:
    corpus = chosen_corpus(args)
    from aligners.methods import DEFAULT
    from alignui.runs import offering, retraining, storing, versions

    if args.output and len(args.method) > 1:
        raise InputError("One file holds one model. Give a single --method with --output.")
    methods = args.method or ([DEFAULT] if args.output else [])
    with TerminalProgress() as progress:
        made = retraining.retrain(corpus, methods, progress=progress)
    for version in made:
        print(retraining.verdict(version))
    if args.output:
        args.output.write_bytes(versions.export_version(made[0]))
    if args.propose and made[0].is_active:
        with TerminalProgress() as progress:
            changed = offering.offer_proposals(storing.setup_for(corpus, made[0].method, None, made[0]), None, progress)
        print(f"Documents with new proposals: {changed:,}.")
