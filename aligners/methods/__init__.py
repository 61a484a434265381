"""The table of methods. Each row names a module of this package that defines METHOD."""

from importlib import import_module

from aligners.errors import InputError
from aligners.methods.base import Method

DEFAULT = "ranker"

MODULES = {
    "ranker": "ranker",
    "gale-church": "gale_church",
}


def get_method(name: str) -> Method:
    if name not in MODULES:
        raise InputError(f"There is no method “{name}”. Choose from: {', '.join(MODULES)}.")
    return import_module(f"{__name__}.{MODULES[name]}").METHOD


def all_methods() -> list[Method]:
    return [get_method(name) for name in MODULES]
