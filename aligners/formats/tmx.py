"""TMX 1.4b translation memories."""

from collections.abc import Iterator

from aligners.errors import InputError
from aligners.formats.base import Export, File, Pair, encoded
from aligners.formats.xmltools import LANG, elements, escaped, release, root_name, text_of
from aligners.text.languages import get_language, side_of
from aligners.version import VERSION

_CODES = frozenset({"bpt", "ept", "it", "ph", "ut"})


def read_pairs(file: File, langs: tuple[str, str], notes: list[str]) -> Iterator[Pair]:
    if (root := root_name(file.data)) != "tmx":
        raise InputError(f"This is not a TMX file: it begins with <{root}>.")
    labels: set[str] = set()
    lacking = 0
    for unit in elements(file.data, "tu"):
        texts: dict[int | None, str] = {}
        document = ""
        for child in unit:
            if child.tag.endswith("tuv"):
                label = child.get(LANG) or child.get("lang", "")
                labels.add(label.lower())
                segment = next((part for part in child if part.tag.endswith("seg")), None)
                texts.setdefault(side_of(label, langs), text_of(segment, _CODES))
            elif child.get("type") == "x-document":
                document = child.text or ""
        if 0 in texts and 1 in texts:
            yield Pair(texts[0], texts[1], document)
        else:
            lacking += 1
        release(unit)
    sides = {side_of(label, langs) for label in labels}
    if missing := [get_language(lang).name for side, lang in enumerate(langs) if side not in sides]:
        has = ", ".join(sorted(labels)[:20]) or "none"
        raise InputError(f"It has no {' and no '.join(missing)} text. Its languages are: {has}.")
    if lacking:
        notes.append(f"Units left out because they lack one of the two languages: {lacking:,}.")


def write(export: Export) -> Iterator[bytes]:
    yield (
        '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n'
        f'<header creationtool="alignui" creationtoolversion="{VERSION}" segtype="sentence" o-tmf="alignui" '
        f'adminlang="en" srclang="{export.langs[0]}" datatype="plaintext"/>\n<body>\n'
    ).encode()
    yield from encoded(_unit(pair, export) for pair in export.rows())
    yield b"</body>\n</tmx>\n"


def _unit(pair: Pair, export: Export) -> str:
    props = "".join(
        f'<prop type="x-{name.replace("_", "-")}">{escaped(str(value))}</prop>'
        for name, value in export.details_of(pair).items()
        if value != ""
    )
    return (
        f'<tu>{props}\n <tuv xml:lang="{export.langs[0]}"><seg>{escaped(pair.source)}</seg></tuv>\n'
        f' <tuv xml:lang="{export.langs[1]}"><seg>{escaped(pair.target)}</seg></tuv>\n</tu>\n'
    )
