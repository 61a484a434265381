"""The languages that a corpus can be in. Adding one is adding a row to data/languages.tsv."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from aligners.errors import InputError

DATA = Path(__file__).parent / "data"


class Language(NamedTuple):
    code: str
    name: str
    own_name: str
    scripts: tuple[str, ...]  # Unicode's names for them, the usual one first
    other_codes: tuple[str, ...]  # the three-letter ISO 639 code first

    @property
    def script(self) -> str:
        return self.scripts[0]

    @property
    def direction(self) -> str:
        """For HTML's `dir`."""
        return "rtl" if self.script in ("Arabic", "Hebrew", "Thaana") else "ltr"

    @property
    def labels(self) -> tuple[str, ...]:
        """Whatever a file name or a column heading may call it."""
        return self.code.casefold(), *self.other_codes, self.name.casefold(), self.own_name.casefold()


def _load() -> dict[str, Language]:
    rows = (line.split("\t") for line in (DATA / "languages.tsv").read_text("utf-8").splitlines()[1:])
    return {
        code: Language(code, name, own_name, tuple(scripts.split()), tuple(others.split()))
        for code, others, name, own_name, scripts in rows
    }


LANGUAGES = _load()
_BY_LABEL = {label: language for language in LANGUAGES.values() for label in language.labels}


def find_language(label: str) -> Language | None:
    """The language that a file means by “te”, “te-IN”, “TEL” or “Telugu”."""
    label = label.strip().casefold().replace("_", "-")
    return _BY_LABEL.get(label) or _BY_LABEL.get(label.partition("-")[0])


@lru_cache(maxsize=256)
def side_of(label: str, langs: tuple[str, str]) -> int | None:
    """Which of two languages a label means: that very one, or else the one that it is a variety of."""
    code = language.code if (language := find_language(label)) else ""
    return next((langs.index(each) for each in (code, code.partition("-")[0]) if each in langs), None)


def get_language(code: str) -> Language:
    if code in LANGUAGES:
        return LANGUAGES[code]
    if meant := find_language(code):
        raise InputError(f"“{code}” is not a language code that alignui uses. For {meant.name}, write {meant.code}.")
    raise InputError(
        f"“{code}” is not a known language code. Use an ISO 639 code, such as te (Telugu), kn (Kannada), "
        f"ta (Tamil) or en (English). All of them: {' '.join(LANGUAGES)}."
    )
