"""XLIFF: 1.2 and 2 are read, 1.2 is written."""

from collections.abc import Iterator
from itertools import groupby

from aligners.errors import InputError
from aligners.formats.base import Export, File, Pair, encoded
from aligners.formats.xmltools import Element, elements, escaped, local_name, release, root_name, text_of
from aligners.text.languages import get_language, side_of

_CODES = frozenset({"bpt", "ept", "it", "ph"})


def read_pairs(file: File, langs: tuple[str, str], notes: list[str]) -> Iterator[Pair]:
    if (root := root_name(file.data)) != "xliff":
        raise InputError(f"This is not an XLIFF file: it begins with <{root}>.")
    untranslated = 0
    part, document, swapped = None, "", False
    for unit in elements(file.data, "trans-unit", "segment"):
        if (parent := next(unit.iterancestors("{*}file"), None)) is not part and parent is not None:
            part, document, swapped = parent, parent.get("original", ""), _is_swapped(parent, langs)
        for source, target in _segments(unit):
            if target is None:
                untranslated += 1
            else:
                yield Pair(target, source, document) if swapped else Pair(source, target, document)
        release(unit)
    if untranslated:
        notes.append(f"Units left out because they are not translated: {untranslated:,}.")


def _is_swapped(part: Element, langs: tuple[str, str]) -> bool:
    root = part.getroottree().getroot()
    labels = part.get("source-language") or root.get("srcLang"), part.get("target-language") or root.get("trgLang")
    for order in ((0, 1), (1, 0)):
        if all(not label or side_of(label, langs) == side for label, side in zip(labels, order, strict=True)):
            return order == (1, 0)
    wanted = " and ".join(get_language(lang).name for lang in langs)
    raise InputError(f"Its languages are {' and '.join(filter(None, labels))}, not {wanted}.")


def _segments(unit: Element) -> Iterator[tuple[str, str | None]]:
    children = {local_name(child): child for child in unit}
    target = children.get("target")
    if target is not None and "seg-source" in children:  # a paragraph whose sentences are marked
        sources, targets = (
            {mark.get("mid"): text_of(mark, _CODES) for mark in side.iter("{*}mrk") if mark.get("mtype") == "seg"}
            for side in (children["seg-source"], target)
        )
        if sources and targets:
            yield from ((text, targets.get(number) or None) for number, text in sources.items())
            return
    translation = text_of(target, _CODES)
    # An empty target that is final means no counterpart; any other is still to be translated.
    state = "" if target is None else target.get("state", "")
    is_done = state == "final" or (translation.strip() and state not in ("new", "needs-translation"))
    yield text_of(children.get("source"), _CODES), translation if is_done else None


def write(export: Export) -> Iterator[bytes]:
    yield b'<?xml version="1.0" encoding="UTF-8"?>\n'
    yield b'<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">\n'
    yield from encoded(_files(export))
    yield b"</xliff>\n"


def _files(export: Export) -> Iterator[str]:
    languages = f'source-language="{export.langs[0]}" target-language="{export.langs[1]}"'
    for document, pairs in groupby(export.rows(), key=lambda pair: pair.document):
        yield f'<file original="{escaped(document)}" {languages} datatype="plaintext"><body>\n'
        for number, pair in enumerate(pairs, 1):
            details = zip(export.columns, pair.details, strict=False)
            note = "; ".join(f"{name}: {value}" for name, value in details if value != "")
            yield (
                f'<trans-unit id="{number}">\n <source>{escaped(pair.source)}</source>\n'
                f' <target state="final">{escaped(pair.target)}</target>\n'
                f"{f' <note>{escaped(note)}</note>' if note else ''}</trans-unit>\n"
            )
        yield "</body></file>\n"
