"""A trained model as one file, to carry to another corpus or to the command line. It holds arrays and JSON only."""

from collections.abc import Sequence
from typing import NamedTuple

from aligners.arrays import Arrays, from_json, pack, to_json, unpack
from aligners.errors import InputError
from aligners.text.languages import get_language
from aligners.version import VERSION

_ABOUT = "about_this_file"


class ModelFile(NamedTuple):
    arrays: Arrays
    method: str
    langs: tuple[str, str]
    seen: list[str]  # fingerprints of the documents that it was trained on, so that it is never scored on them

    def check(self, method: str, langs: Sequence[str]) -> Arrays:
        """Its arrays, if it was made for this method and these languages."""
        if method != self.method:
            raise InputError(f"This model was trained for the method “{self.method}”, not “{method}”.")
        if tuple(langs) != self.langs:
            made_for, wanted = ("–".join(get_language(code).name for code in pair) for pair in (self.langs, langs))
            raise InputError(f"This model was trained on {made_for}, so it cannot align {wanted}.")
        return self.arrays


def write_model(model: Arrays, *, method: str, langs: Sequence[str], seen: Sequence[str] = ()) -> bytes:
    about = {"method": method, "langs": list(langs), "seen": list(seen), "release": VERSION}
    return pack(model | {_ABOUT: from_json(about)})


def read_model(data: bytes) -> ModelFile:
    arrays = unpack(data)
    try:
        about = to_json(arrays.pop(_ABOUT))
        source, target = map(str, about["langs"])
        return ModelFile(arrays, str(about["method"]), (source, target), [str(each) for each in about["seen"]])
    except (KeyError, TypeError, ValueError) as error:
        raise InputError("This is not a model file that alignui wrote, or it is damaged.") from error
