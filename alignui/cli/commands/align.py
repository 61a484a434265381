"""Align a text with its translation, or every pair in a folder.

In a folder, DOC.te is paired with DOC.kn (or DOC.te.txt, DOC.te.docx, …) and the method learns from all of them.
"""

import argparse
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from aligners.aligning import chosen_method, load_resources
from aligners.bitext import Link
from aligners.errors import InputError
from aligners.formats import WRITERS, write_files
from aligners.formats.base import Export
from aligners.methods import get_method
from aligners.running import align_corpus
from alignui.cli.files import file_or_folder, format_for, refuse_to_write_over, write
from alignui.cli.inputs import Inputs, add_method_arguments, assignments, read_inputs
from alignui.cli.progress import TerminalProgress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="the source file and the target file, or a folder")
    add_method_arguments(parser)
    add("--min-confidence", type=float, default=0, metavar="P", help="leave out links less sure than this (0 to 1)")
    add("--format", choices=list(WRITERS), help="default: what the output's name ends in, or else tsv")
    add(
        "-o",
        "--output",
        type=file_or_folder,
        help="a file; for a folder, a folder; for moses, the name before .te and .kn",
    )


def run(args: argparse.Namespace) -> int:
    langs, folder = tuple(args.langs), args.paths[0].is_dir()
    method = chosen_method(args.method, pivot=bool(args.pivot))
    parameters = get_method(method).settings(assignments(args.set))
    format_name = args.format or format_for(None if folder else args.output)
    if not 0 <= args.min_confidence <= 1:
        raise InputError(f"--min-confidence must be between 0 and 1, not {args.min_confidence:g}.")
    with TerminalProgress() as progress:
        inputs = read_inputs(args.paths, args, progress)
        places = _places(args, inputs, list(write_files(format_name, Export([], langs))), format_name)
        resources = load_resources(method, langs, args.dictionary, args.model)
        result = align_corpus(
            inputs.bitexts, method=method, parameters=parameters, resources=resources, progress=progress
        )
    alignments = (list(_sure(links, args.min_confidence)) for links in result.alignments)
    pairs = {
        title: [pair for document in documents for pair in document.pairs(next(alignments))]
        for title, documents in inputs.documents.items()
    }
    if not places:
        (chunks,) = write_files(format_name, Export([pair for own in pairs.values() for pair in own], langs)).values()
        write(chunks)
    for title, paths in places.items():
        for path, chunks in zip(paths, write_files(format_name, Export(pairs[title], langs)).values(), strict=True):
            write(list(chunks), path)  # whatever can be refused is refused before the file is opened
    return int(inputs.failed)


def _places(args: argparse.Namespace, inputs: Inputs, suffixes: list[str], format_name: str) -> dict[str, list[Path]]:
    """The files to write for each title, settled before the long work. None means standard output."""
    folder = args.paths[0].is_dir()
    if not args.output:
        if len(suffixes) > 1 or (folder and WRITERS[format_name].holds == "links"):
            raise InputError(f"Here {format_name} takes more than one file. Say where to put them, with -o.")
        return {}
    if folder and args.output.is_file():
        raise InputError(f"“{args.output}” is a file. To align a folder, -o must name a folder.")
    if folder or args.output.is_dir():
        places = {title: [args.output / f"{title}{suffix}" for suffix in suffixes] for title in inputs.documents}
    else:
        paths = [Path(f"{args.output}{suffix}") for suffix in suffixes] if len(suffixes) > 1 else [args.output]
        places = dict.fromkeys(inputs.documents, paths)
    refuse_to_write_over([*inputs.paths, args.dictionary, args.model], chain(*places.values()))
    return places


def _sure(links: Sequence[Link], at_least: float) -> Iterator[Link]:
    """Doubtful links come apart, so that every sentence is still listed."""
    for link in links:
        if link.source and link.target and link.confidence is not None and link.confidence < at_least:
            yield from (Link((number,), ()) for number in link.source)
            yield from (Link((), (number,)) for number in link.target)
        else:
            yield link
