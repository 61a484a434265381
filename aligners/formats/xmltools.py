"""XML, read without outside entities and written without characters that it cannot hold."""

import re
from collections.abc import Collection, Iterator
from typing import TypeAlias

from lxml import etree

from aligners.errors import InputError
from aligners.formats import limits

Element: TypeAlias = etree._Element
LANG = "{http://www.w3.org/XML/1998/namespace}lang"

_CHUNK = 1 << 16
_SPECIAL = re.compile('[&<>"\x00-\x1f\ufffe\uffff]')
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}


def escaped(text: str) -> str:
    return _SPECIAL.sub(lambda found: _ENTITIES.get(found[0], " "), text)


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def elements(data: bytes, *names: str, event: str = "end") -> Iterator[Element]:
    """The elements of these names in any namespace, or all, as the parser comes to them."""
    # Leave collect_ids alone: turning it off makes libxml2 load the outside DTD after all.
    parser = etree.XMLPullParser(
        events=(event,),
        tag=[f"{{*}}{name}" for name in names] or None,
        resolve_entities="internal",
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    first = len(data[:_CHUNK]) - len(data[:_CHUNK].lstrip())  # people leave a blank line above the declaration
    try:
        for start in range(first, len(data), _CHUNK):
            parser.feed(data[start : start + _CHUNK])
            yield from (element for _, element in parser.read_events())
        parser.close()
    except etree.XMLSyntaxError as error:
        raise InputError(_explained(error)) from None
    yield from (element for _, element in parser.read_events())


def _explained(error: etree.XMLSyntaxError) -> str:
    if "depth" in error.msg.lower():
        return f"Its XML is nested more than {limits.XML_DEPTH} deep, which is the limit."
    if "entity '" in error.msg.lower():
        return f"Its XML uses an entity that the file itself does not spell out; none is ever fetched ({error.msg})."
    return f"Its XML is not well formed ({error.msg}). Export it again from the program that made it."


def root_name(data: bytes) -> str:
    return local_name(next(elements(data, event="start")))


def release(element: Element) -> None:
    """Free an element that has been read, and those before it, so that memory stays flat."""
    element.clear()
    while element.getprevious() is not None:
        del element.getparent()[0]


def text_of(element: Element | None, without: Collection[str] = ()) -> str:
    """An element's text, less that of the inline elements which hold formatting codes."""
    if element is None:
        return ""
    pieces = [element.text or ""]
    for child in element:
        pieces += ["" if local_name(child) in without else text_of(child, without), child.tail or ""]
    return "".join(pieces)
