"""Which files are the same document in different languages, going by their names."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from aligners.formats import BY_SUFFIX, UNREAD, format_of, suffix_of
from aligners.text.languages import get_language

_SEPARATORS = r"-._ /()\[\]"
# In place of a language: a folder of that name, or the name's last word.
_SIDES = [
    re.compile(rf"(?<![^/])({words})(?=/)|(?<=[-._ ])({words})$", re.IGNORECASE)
    for words in ("src|sources?|originals?", "tgt|trg|targets?|translations?")
]


class Pairing(NamedTuple):
    documents: dict[str, dict[str, str]]  # title → language → file name; the first two languages are always there
    unpaired: list[str]  # named for one of the languages, but with no partner or with a rival
    others: list[str]


def stem(name: str) -> str:
    """A name without its format's suffix."""
    return name.rpartition(".")[0] if suffix_of(name) in BY_SUFFIX or suffix_of(name) in UNREAD else name


@cache
def _label_pattern(lang: str) -> re.Pattern[str]:
    labels = "|".join(map(re.escape, get_language(lang).labels))
    return re.compile(rf"(?<![^{_SEPARATORS}])[(\[]?(?i:{labels})(?:[-_][A-Z]{{2}})?[)\]]?(?![^{_SEPARATORS}])")


def title_and_language(name: str, langs: Sequence[str]) -> tuple[str, str]:
    """("rain", "te") for rain.te, rain_te.docx, rain (Telugu).pdf or te/rain.txt. The language may be ""."""
    name = stem(name)
    found = [(match.start(), match.end(), lang) for lang in langs for match in _label_pattern(lang).finditer(name)]
    found = found or [(*match.span(), langs[side]) for side, each in enumerate(_SIDES) for match in each.finditer(name)]
    if not found:
        return name, ""
    start, end, lang = max(found)
    before, after = name[:start], name[end:]
    title = before + after[1:] if before.endswith("/") or not before else before[:-1] + after
    is_suffix = before.endswith(".") and not after  # then the title is exactly what comes before it
    return title if is_suffix else title.strip("-._ /"), lang


def pair_by_name(names: Iterable[str], langs: Sequence[str]) -> Pairing:
    """Pair the texts among these files. A third language, if given, joins the pairs that have it."""
    titles: dict[str, str] = {}
    groups: dict[str, dict[str, list[str]]] = {}
    pairing = Pairing({}, [], [])
    for name in sorted(names):
        title, lang = title_and_language(name, langs)
        if lang and format_of(name).holds == "text":
            title = titles.setdefault(title.casefold(), title or "text")
            groups.setdefault(title, {}).setdefault(lang, []).append(name)
        else:
            pairing.others.append(name)
    for title, group in groups.items():
        if all(lang in group for lang in langs[:2]) and all(len(rivals) == 1 for rivals in group.values()):
            pairing.documents[title] = {lang: rivals[0] for lang, rivals in group.items()}
        else:
            pairing.unpaired.extend(name for rivals in group.values() for name in rivals)
    return pairing
