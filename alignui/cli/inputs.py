"""The texts and options that the commands which run a method have in common."""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from aligners.bitext import Bitext
from aligners.errors import InputError
from aligners.formats.base import File, Reading
from aligners.formats.documents import Document, read_documents
from aligners.formats.pairing import pair_by_name, stem, title_and_language
from aligners.methods.base import Progress
from aligners.text.languages import LANGUAGES, find_language, get_language
from aligners.text.scripts import are_swapped, sample_of, wrong_script
from alignui.cli.files import complain


def add_method_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--langs", nargs=2, required=True, metavar=("SRC", "TGT"), help="language codes, such as te kn")
    add("--method", metavar="NAME", help="see `alignui methods` (default: ranker)")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="set a parameter of the method; may repeat")
    add("--presplit", action="store_true", help="take each line as one sentence")
    add("--dictionary", metavar="FILE", help="two columns, source then target, or a hunalign .dic")
    add("--model", metavar="FILE", help="a trained model, in place of the shipped weights")
    add("--pivot", metavar="FILE|LANG", help="the text in a third language; for a folder, that language's code")
    add("--pivot-lang", metavar="LANG", help="the language of the pivot file, if its name does not say")


def assignments(given: Sequence[str]) -> dict[str, str]:
    for each in given:
        if "=" not in each:
            raise InputError(f"“{each}” has no value. Write it as {each}=VALUE.")
    return {name.strip(): value for name, _, value in (each.partition("=") for each in given)}


@dataclass
class Inputs:
    documents: dict[str, list[Document]] = field(default_factory=dict)  # by title: a pair of files may hold several
    bitexts: list[Bitext] = field(default_factory=list)  # of all the documents, in order
    paths: list[Path] = field(default_factory=list)
    failed: bool = False  # whether something was left out

    def add(self, title: str, paths: Sequence[Path], readings: Sequence[Reading]) -> None:
        self.paths += paths
        files, langs = [File.at(path) for path in paths], (readings[0].lang, readings[1].lang)
        documents = read_documents(title, files[:2], readings[:2])
        samples = [sample_of(side.sentences) for side in (documents[0].source, documents[0].target)]
        if are_swapped(samples[0], samples[1], langs):
            raise InputError(f"{paths[0]} and {paths[1]} look like {langs[1]} and {langs[0]}: the wrong way round.")
        for path, sample, lang in zip(paths, samples, langs, strict=False):
            if warning := wrong_script(sample, lang):
                complain(f"{path}: {warning}")
        bitexts = [document.bitext(langs) for document in documents]
        if len(files) > 2:
            thirds = read_documents(title, files[::2], readings[::2])
            bitexts = [
                replace(bitext, pivot=third.target.sentences, pivot_lang=readings[2].lang)
                for bitext, third in zip(bitexts, thirds, strict=True)
            ]
        self.documents[title] = documents
        self.bitexts += bitexts


def read_inputs(paths: Sequence[Path], args: argparse.Namespace, progress: Progress) -> Inputs:
    """Two files, or a folder. In a folder, what cannot be read is reported and the rest goes on."""
    for path in paths:
        if not path.exists():
            raise InputError(f"There is no file or folder “{path}”.")
    if [path.is_dir() for path in paths] not in ([True], [False, False]):
        raise InputError("Give two files, the source and then the target, or one folder.")
    langs = [*args.langs, *([_pivot_lang(args, folder=len(paths) == 1)] if args.pivot else [])]
    readings = [Reading(get_language(lang).code, args.presplit, progress=progress) for lang in langs]
    if len(paths) == 1:
        return _read_folder(paths[0], readings, progress)
    inputs, title = Inputs(), title_and_language(paths[0].name, langs)[0] or stem(paths[0].name)
    inputs.add(title, [*paths, *([Path(args.pivot)] if args.pivot else [])], readings)
    return inputs


def files_in(folder: Path) -> list[str]:
    """Its own files, and those of its folders that are named for a language, as in te/story.txt."""
    places = [folder, *(path for path in folder.iterdir() if path.is_dir() and find_language(path.name))]
    found = (path.relative_to(folder) for place in places for path in place.iterdir() if path.is_file())
    return sorted(path.as_posix() for path in found if not any(part.startswith((".", "~$")) for part in path.parts))


def _pivot_lang(args: argparse.Namespace, *, folder: bool) -> str:
    if folder:
        return args.pivot
    if lang := args.pivot_lang or title_and_language(Path(args.pivot).name, list(LANGUAGES))[1]:
        return lang
    raise InputError(f"The name “{args.pivot}” does not say what language it is in. Add --pivot-lang.")


def _read_folder(folder: Path, readings: Sequence[Reading], progress: Progress) -> Inputs:
    langs = [reading.lang for reading in readings]
    pairing = pair_by_name(files_in(folder), langs)
    inputs = Inputs(paths=[folder / name for name in pairing.unpaired], failed=bool(pairing.unpaired))
    for name in pairing.unpaired:
        complain(f"{folder / name}: Left out, as it has no partner or more than one.")
    for done, (title, names) in enumerate(pairing.documents.items()):
        progress(done / len(pairing.documents), "Reading")
        paths = [folder / names[lang] for lang in langs if lang in names]
        try:
            inputs.add(title, paths, readings[: len(paths)])
        except (InputError, OSError) as error:
            complain(error)
            inputs.failed = True
    if not inputs.documents:
        raise InputError(f"{folder} has no pair of texts. Name them like story.{langs[0]} and story.{langs[1]}.")
    return inputs
