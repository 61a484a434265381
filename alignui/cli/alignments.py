"""Finding and reading the alignments that `score` and `tune` are given."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

from aligners.bitext import Link
from aligners.errors import InputError
from aligners.formats import FORMATS, format_of
from aligners.formats.aligned import read_pairs
from aligners.formats.base import File, Reading, naming
from aligners.formats.documents import Document, read_documents
from aligners.formats.pairing import pair_by_name, stem, title_and_language
from aligners.text.languages import find_language
from alignui.cli.inputs import files_in

Langs = tuple[str, str] | None


@dataclass
class Stored:
    """One document's alignment, in whichever of these forms there are."""

    links_file: Path | None = None
    pairs_file: Path | None = None
    texts: Sequence[Path] = field(default_factory=list)  # beside links, what they count; alone, line-parallel

    def links(self) -> list[Link]:
        assert self.links_file
        row = format_of(self.links_file.name)
        with naming(str(self.links_file)):
            return (row if row.holds == "links" else FORMATS["beads"]).module.read_links(File.at(self.links_file))

    def pairs(self, langs: Langs) -> list[Link]:
        """As links whose ids are their own text, numbered where a pair is repeated."""
        seen: Counter[tuple[str, ...]] = Counter()
        links = []
        for row in self._rows(langs):
            sides = [_plain(text) for text in row]
            if all(sides):
                pair = tuple(sides if langs else sorted(sides))  # with no languages named, no side is first
                seen[pair] += 1
                links.append(Link(*(((text, seen[pair]),) for text in pair)))  # type: ignore[arg-type]
        return links

    def _rows(self, langs: Langs) -> Iterable[Sequence[str]]:
        if self.pairs_file and not langs and format_of(self.pairs_file.name).name in ("tsv", "plain"):
            with naming(str(self.pairs_file)):
                lines = File.at(self.pairs_file).lines()
            # Just as `align` writes it. Other tables take the full reader, which goes by the languages.
            quoted = all(line.startswith('"') for line in lines) or any('""' in line for line in lines)
            if not quoted and all(line.count("\t") == 1 for line in lines if line.strip()):
                return [line.split("\t") for line in lines]
        if not self.pairs_file and not self.links_file:
            return _side_by_side(self.texts)
        if not langs:
            raise InputError(f"To compare the text of {self.pairs_file or self.links_file}, name its two --langs.")
        if self.pairs_file:
            file = File.at(self.pairs_file)
            return [pair[:2] for pair in read_pairs(file, langs)] if file.data.strip() else []
        if not self.texts:
            raise InputError(
                f"{self.links_file} has only numbers. Put its two texts beside it, or score beads with it."
            )
        documents, links = self.documents(langs)[0], self.links()
        return [pair[:2] for document in documents for pair in document.pairs(document.renumbered(links))]

    def documents(self, langs: tuple[str, str]) -> tuple[list[Document], bool]:
        """The texts that the links count, and whether they count lines rather than sentences as alignui splits them."""
        files, links = [File.at(path) for path in self.texts], [link for link in self.links() if all(link.bead)]
        for presplit in (True, False):
            documents = read_documents("", files, [Reading(lang, presplit) for lang in langs])
            numbers = [{n for document in documents for n in document.numbers[side]} for side in (0, 1)]
            if all(numbers[0].issuperset(link.source) and numbers[1].issuperset(link.target) for link in links):
                return documents, presplit
        raise InputError(f"{self.links_file} has numbers that are neither lines nor sentences of the texts beside it.")


def stored_in(folder: Path, langs: Langs, *, prefer: str, only: str | None = None) -> dict[str, Stored]:
    """By title. Of two files of one kind, the one whose suffix is `prefer` is taken."""
    names = [name for name in files_in(folder) if only is None or name.startswith(only)]
    found: dict[str, Stored] = {}
    for name in sorted(names, key=lambda name: name.endswith(prefer)):
        if (holds := format_of(name).holds) != "text":
            setattr(found.setdefault(stem(name), Stored()), f"{holds}_file", folder / name)
    codes = langs or _languages_of(names)
    for title, texts in (pair_by_name(names, codes).documents if len(codes) == 2 else {}).items():
        found.setdefault(title, Stored()).texts = [folder / texts[lang] for lang in codes]
    return found


def stored_at(path: Path, langs: Langs) -> Stored:
    """One file; or two line-parallel ones, by the name of either or by the name that they share."""
    language = find_language(stem(path.name).rpartition(".")[2]) if "." in stem(path.name) else None
    title = title_and_language(path.name, [language.code])[0] if language else stem(path.name)
    beside = stored_in(path.parent, langs, prefer=path.suffix, only=title) if path.parent.is_dir() else {}
    texts, holds = beside.get(title, Stored()).texts, format_of(path.name).holds
    if holds == "text" and texts and (path in texts or not path.exists()):
        return Stored(texts=texts)
    if not path.is_file():
        raise InputError(f"There is no file or folder “{path}”.")
    if holds == "text":
        if language:
            raise InputError(f"{path} is one side only, and the other is not beside it under the same name.")
        with naming(str(path)):
            holds = "links" if File.at(path).text().lstrip().startswith("[") else "pairs"
    return Stored(links_file=path, texts=texts) if holds == "links" else Stored(pairs_file=path)


def _languages_of(names: Iterable[str]) -> list[str]:
    found = (find_language(stem(name).rpartition(".")[2]) for name in names if format_of(name).holds == "text")
    return sorted({language.code for language in found if language})


def _side_by_side(paths: Sequence[Path]) -> list[Sequence[str]]:
    sides = []
    for path in paths:
        with naming(str(path)):
            sides.append(File.at(path).lines())
    counts = [sum(bool(line.strip()) for line in side) for side in sides]
    if len(sides[0]) != len(sides[1]) and counts[0] != counts[1]:
        raise InputError(f"{paths[0]} has {counts[0]:,} lines and {paths[1]} has {counts[1]:,}: they are not pairs.")
    if len(sides[0]) != len(sides[1]):
        sides = [[line for line in side if line.strip()] for side in sides]
    return list(zip_longest(*sides, fillvalue=""))


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())
