"""The table of methods. Each row names a module of this package that defines METHOD."""

from importlib import import_module

from aligners.errors import InputError
from aligners.methods.base import Method

DEFAULT = "ranker"

MODULES = {
    "ranker": "ranker",
    "neural": "neural",
    "gale-church": "gale_church",
    "brown": "brown",
    "moore": "moore",
    "hunalign": "hunalign",
    "champollion": "champollion",
    "ibm": "ibm",
    "bootstrap": "bootstrap",
    "case-marker": "case_marker",
    "svm": "svm",
    "dictionary-window": "dictionary_window",
    "maxent": "maxent",
    "pivot": "pivot",
    "translate": "translate",
    "vote": "vote",
}


def get_method(name: str) -> Method:
    if name not in MODULES:
        raise InputError(f"There is no method “{name}”. Choose from: {', '.join(MODULES)}.")
    return import_module(f"{__name__}.{MODULES[name]}").METHOD


def all_methods() -> list[Method]:
    return [get_method(name) for name in MODULES]
