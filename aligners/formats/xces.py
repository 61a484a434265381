"""Stand-off XML, as InterText and OPUS (XCES) write it: a file of links between the sentences of two other files."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from aligners.bitext import Link
from aligners.errors import InputError
from aligners.formats.base import File, Reading, naming
from aligners.formats.xmltools import Element, elements, local_name, text_of
from aligners.text.sentences import Block


class LinkGroup(NamedTuple):
    files: tuple[str, str]  # in the order of each link's two sides
    links: list[tuple[list[str], list[str]]]  # sentence ids


def read_groups(file: File) -> Iterator[LinkGroup]:
    for group in elements(file.data, "linkGrp"):
        root = group.getroottree().getroot()
        names = [group.get(name) or root.get(name) for name in ("fromDoc", "toDoc")]
        if not all(names):
            raise InputError("Its <linkGrp> does not name two texts in fromDoc and toDoc.")
        sides = [link.get("xtargets", "").partition(";") for link in group.iter("{*}link")]
        first, second = names[::-1] if group is root else names  # InterText puts the toDoc first
        yield LinkGroup((first, second), [(left.split(), right.split()) for left, _, right in sides])
        group.clear()


def read_sentences(file: File) -> tuple[dict[str, int], list[Block]]:
    """Each sentence's number by its id, and the text with a line to each sentence."""
    *_, root = elements(file.data)
    units = list(root.iter("{*}s")) or [unit for unit in root.iter("{*}p", "{*}head", "{*}seg") if _id(unit)]
    numbers: dict[str, int] = {}
    paragraphs: dict[Element, list[str]] = {}
    count = 0
    for unit in units:
        tokens = [text_of(token) for token in unit.iter("{*}w")]
        if text := " ".join((" ".join(tokens) or text_of(unit)).split()):
            parent = unit.getparent()
            paragraphs.setdefault(parent if parent is not None and local_name(parent) in ("p", "head") else unit, [])
            next(reversed(paragraphs.values())).append(text)
        numbers[_id(unit)] = count if text else -1
        count += bool(text)
    if not count:
        raise InputError("This XML is not TMX or XLIFF, and has no sentences marked with <s>.")
    blocks = [
        Block("\n".join(lines), "heading" if local_name(parent) == "head" else "text")
        for parent, lines in paragraphs.items()
    ]
    return numbers, blocks


def _id(unit: Element) -> str:
    return unit.get("id") or unit.get("{http://www.w3.org/XML/1998/namespace}id", "")


def read_text(file: File, reading: Reading) -> list[Block]:
    return read_sentences(file)[1]


def resolve(group: LinkGroup, load: Callable[[str], File]) -> tuple[list[list[Block]], list[Link]]:
    """The two texts, in the order of `group.files`, and the links between them."""
    read = []
    for file in map(load, group.files):
        with naming(file.name):
            read.append(read_sentences(file))
    (first, first_blocks), (second, second_blocks) = read
    unknown = ""
    # Programs disagree about which side of a link comes first; the ids settle it when only one order fits.
    for sides in (group.links, [link[::-1] for link in group.links]):
        try:
            links = [Link(_numbered(left, first), _numbered(right, second)) for left, right in sides]
            return [first_blocks, second_blocks], [link for link in links if link.source or link.target]
        except KeyError as error:
            unknown = unknown or error.args[0]
    raise InputError(f"It links a sentence “{unknown}” that is not in {' or '.join(group.files)}.")


def _numbered(ids: list[str], numbers: dict[str, int]) -> tuple[int, ...]:
    return tuple(sorted({numbers[each] for each in ids} - {-1}))
