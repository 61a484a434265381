"""Write an existing alignment in another format.

Give a table (TSV, CSV, XLSX), a TMX, XLIFF or JSON Lines file, two line-parallel files, two texts with their beads or
ladder, or stand-off XML with its two texts; or a folder or ZIP of such files.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from aligners.errors import InputError
from aligners.formats import WRITERS, write_files
from aligners.formats.base import Export, File, Reading
from aligners.formats.batch import plan
from aligners.formats.documents import Document
from aligners.formats.groups import read_group, script_warnings
from aligners.formats.linked_files import Linked, document_files
from aligners.formats.zips import files_under, unpacked
from aligners.text.languages import get_language
from alignui.cli.files import complain, file_or_folder, format_for, refuse_to_write_over, write


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="files, folders or ZIP files")
    add("--langs", nargs=2, required=True, metavar=("SRC", "TGT"), help="language codes, such as te kn")
    add("--format", choices=list(WRITERS), help="default: what the output's name ends in, or else tsv")
    add("--one-sided", action="store_true", help="also write sentences that have no counterpart")
    add(
        "-o",
        "--output",
        type=file_or_folder,
        help="a file; for moses, the name before .te and .kn; for beads and ladder, a folder",
    )


def run(args: argparse.Namespace) -> int:
    langs = get_language(args.langs[0]).code, get_language(args.langs[1]).code
    format_name = args.format or format_for(args.output)
    problems: list[str] = []
    files = {file.name: file for file in unpacked(files_under(args.paths), problems)}
    documents = list(_documents(files, langs, problems))
    for problem in problems:
        complain(problem)
    if not documents:
        return 2
    if WRITERS[format_name].holds == "links":
        outputs = {f"/{name}": chunks for name, chunks in document_files(format_name, map(_linked, documents), langs)}
    else:
        pairs = [pair for document in documents for pair in document.pairs(document.links)]
        outputs = write_files(format_name, Export(pairs, langs, args.one_sided))
    output = args.output
    if output and output.is_dir() and WRITERS[format_name].holds != "links":
        output /= args.paths[0].resolve().stem + (next(iter(outputs)) if len(outputs) == 1 else "")
    _write(outputs, output, list(files))
    return int(bool(problems))


def _linked(document: Document) -> Linked:
    sides = [[sentence.text for sentence in text.sentences] for text in (document.source, document.target)]
    return Linked(document.title, sides, document.links)


def _documents(files: dict[str, File], langs: tuple[str, str], problems: list[str]) -> Iterator[Document]:
    found = plan(list(files), langs, files.__getitem__)
    problems += found.problems
    problems += [
        f"{name}: It is not an alignment, and has no partner in the other language." for name in found.unpaired
    ]
    if not files and not problems:
        problems.append("There are no files in that folder.")
    for group in found.groups:
        try:
            documents = read_group(group, files.__getitem__, [Reading(lang) for lang in langs], parallel=True)
        except InputError as error:
            problems.append(str(error))
            continue
        for document in documents:
            for note in document.notes + script_warnings(document, langs):
                print(f"{document.title}: {note}", file=sys.stderr)
            yield document


def _write(outputs: dict[str, Iterator[bytes]], output: Path | None, inputs: list[str]) -> None:
    if not output:
        if len(outputs) > 1:
            raise InputError("This format takes more than one file. Say where to put them, with -o.")
        write(next(iter(outputs.values())))
        return
    paths = [Path(f"{output}{ending}") for ending in outputs] if len(outputs) > 1 else [output]
    refuse_to_write_over(inputs, paths)
    for path, chunks in zip(paths, outputs.values(), strict=True):
        write(chunks, path)
