"""A heap of files: which of them belong together."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from aligners.errors import InputError
from aligners.formats import UNREAD, format_of, identify, suffix_of
from aligners.formats.aligned import read_pairs
from aligners.formats.base import File, naming
from aligners.formats.pairing import pair_by_name, stem, title_and_language
from aligners.text.scripts import script_share

Load = Callable[[str], File]

_PAGE = re.compile(r"(.+?)[-_. /]+(?:p|page)?[-_ ]?(\d{1,4})", re.IGNORECASE)


@dataclass
class Group:
    """Two texts, two texts with a file of links, or one file that holds a whole alignment."""

    title: str
    source: list[str] = field(default_factory=list)  # one name, or the pictures of its pages
    target: list[str] = field(default_factory=list)
    alignment: str = ""
    pivot: list[str] = field(default_factory=list)
    swap: bool = False  # a person wants the sides the other way round from how they are read

    @property
    def names(self) -> list[str]:
        return [*self.source, *self.target, *filter(None, [self.alignment]), *self.pivot]


class Plan(NamedTuple):
    groups: list[Group]
    unpaired: list[str]  # texts with no partner
    problems: list[str]


def plan(names: Sequence[str], langs: tuple[str, str], load: Load, pivot_lang: str = "") -> Plan:
    found = Plan([], [], [])
    texts, links = _sort_out(names, load, found)
    every_lang = [*langs, pivot_lang] if pivot_lang else langs
    sides = _pages_together(texts, every_lang)
    pairing = pair_by_name(sides, every_lang)
    pairs = [
        Group(title, sides[each[langs[0]]], sides[each[langs[1]]], pivot=sides.get(each.get(pivot_lang, ""), []))
        for title, each in pairing.documents.items()
    ]
    loose = []
    for name in pairing.unpaired + pairing.others:
        if _is_table(name, langs, load):
            found.groups.append(Group(stem(name), alignment=name))
        else:
            loose.append(sides[name])
    if len(loose) == 2 and not pairs and (pair := _only_pair(loose, langs)):
        pairs, loose = [pair], []
    by_title = {group.title.casefold(): group for group in pairs}
    for name in sorted(links, key=lambda name: suffix_of(name) != ".gold"):
        group = pairs[0] if len(pairs) == len(links) == 1 else by_title.get(stem(name).casefold())
        if group and not group.alignment:
            group.alignment = name
        else:
            cause = f"{group.alignment} is used instead" if group else "its two texts were not added with it"
            found.problems.append(f"{name}: It holds only sentence numbers, and {cause}.")
    found.groups.extend(pairs)
    found.unpaired.extend(name for side in loose for name in side)
    for group in found.groups:
        group.title = _without_shared_folders(group.title, names)
    return found


def _sort_out(names: Sequence[str], load: Load, found: Plan) -> tuple[list[str], list[str]]:
    """Whole alignments go into the plan. The names of the texts and of the files of links come back."""
    texts, links = [], []
    spoken_for: set[str] = set()
    for name in names:
        try:
            with naming(name):
                row = format_of(name)
                row = identify(load(name)) if row.name == "xces" or suffix_of(name) in UNREAD else row
                if row.holds == "text":
                    texts.append(name)
                elif row.name == "xces":
                    linked = [group.files for group in row.module.read_groups(load(name))]
                    if not linked:
                        raise InputError("There are no links in it.")
                    firsts, seconds = ([referred_to(files[side], names) for files in linked] for side in (0, 1))
                    spoken_for.update(firsts, seconds)
                    found.groups.append(Group(stem(name), firsts, seconds, name))
                elif row.holds == "links":
                    links.append(name)
                else:
                    found.groups.append(Group(stem(name), alignment=name))
        except InputError as error:
            found.problems.append(str(error))
    return [name for name in texts if name not in spoken_for], links


def referred_to(reference: str, names: Sequence[str]) -> str:
    """The file that stand-off links mean. Only files that came with them are ever looked at."""
    path = reference.replace("\\", "/").removesuffix(".gz")
    for ending in (path, PurePosixPath(path).name):
        if len(matches := [name for name in dict.fromkeys(names) if f"/{name}".endswith(f"/{ending}")]) == 1:
            return matches[0]
    raise InputError(f"It links the sentences of {reference}. Add that file together with it.")


def _pages_together(names: Sequence[str], langs: Sequence[str]) -> dict[str, list[str]]:
    """rain.te.1.png and rain.te.2.png are one text, which goes by the name rain.te.png."""
    sides: dict[str, list[tuple[int, str]]] = {}
    for name in names:
        page = _PAGE.fullmatch(stem(name)) if format_of(name).name == "image" else None
        if page and title_and_language(page[1], langs)[1]:
            sides.setdefault(f"{page[1]}.png", []).append((int(page[2]), name))
        else:
            sides.setdefault(name, []).append((0, name))
    return {key: [name for _, name in sorted(pages)] for key, pages in sides.items()}


def _is_table(name: str, langs: tuple[str, str], load: Load) -> bool:
    """Whether a text without a partner holds both languages in columns, as Excel's “Unicode text” does."""
    kind = format_of(name).name
    is_named_for_one = sum(bool(title_and_language(name, [lang])[1]) for lang in langs) == 1
    if kind not in ("docx", "plain") or is_named_for_one:
        return False
    file = load(name)
    if kind == "plain" and not any(separator in file.data[:10_000] for separator in (b"\t", b"|||")):
        return False
    try:
        pairs = read_pairs(file, langs)[:200]
    except InputError:
        return False
    fits = [
        pair for pair in pairs if min(script_share(pair.source, langs[0]), script_share(pair.target, langs[1])) > 0.3
    ]
    return 2 * len(fits) > len(pairs)


def _only_pair(sides: list[list[str]], langs: tuple[str, str]) -> Group | None:
    """Two texts that come alone are a pair, whatever they are called."""
    (title, first), (other_title, second) = (title_and_language(side[0], langs) for side in sides)
    if first and first == second:
        return None
    if first == langs[1] or second == langs[0]:
        return Group(other_title, sides[1], sides[0])
    return Group(title, sides[0], sides[1])


def _without_shared_folders(title: str, names: Sequence[str]) -> str:
    title, names = title.lstrip("./"), [name.lstrip("./") for name in names]
    while (folder := title.partition("/"))[2] and all(name.startswith(f"{folder[0]}/") for name in names):
        title, names = folder[2], [name.partition("/")[2] for name in names]
    return title or "Untitled"
