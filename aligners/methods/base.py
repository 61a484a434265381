"""The interface that every method has."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from aligners.arrays import Arrays
from aligners.bitext import Bitext, Example, Link
from aligners.errors import InputError

# Called with the share done (0 to 1) and what is being done. It may raise, to cancel the work.
Progress = Callable[[float, str], None]


def quietly(share: float, doing: str) -> None:
    """Progress that nobody watches."""


def within(progress: Progress, start: float, end: float, doing: str = "") -> Progress:
    """Progress for one step of longer work."""
    return lambda share, step: progress(start + share * (end - start), doing or step)


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    default: bool | int | float | str  # its type is the parameter's type
    help: str
    low: float | None = None
    high: float | None = None
    choices: tuple[str, ...] = ()

    def parse(self, given: object) -> bool | int | float | str:
        """Check a value that came from Python, a form or the command line."""
        text = str(given).strip()
        if isinstance(self.default, bool):
            if text.lower() not in _SWITCH:
                raise InputError(f"{self.name} must be on or off, not “{text}”.")
            return _SWITCH[text.lower()]
        if isinstance(self.default, str):
            if self.choices and text not in self.choices:
                raise InputError(f"{self.name} must be one of {', '.join(self.choices)}, not “{text}”.")
            return text
        try:
            number = type(self.default)(text)
        except ValueError:
            kind = "a whole number" if isinstance(self.default, int) else "a number"
            raise InputError(f"{self.name} must be {kind}, not “{text}”.") from None
        if self.low is not None and self.high is not None and not self.low <= number <= self.high:
            raise InputError(f"{self.name} must be between {self.low:g} and {self.high:g}, not {text}.")
        return number


_SWITCH = dict.fromkeys(("true", "on", "yes", "1"), True) | dict.fromkeys(("false", "off", "no", "0"), False)


@dataclass(frozen=True, slots=True)
class Resources:
    """What a corpus lends to a method."""

    dictionary: Sequence[tuple[str, str]] = ()  # source and target entries that the user vouches for
    not_translations: Sequence[tuple[str, str]] = ()  # entries that the user turned down
    statistics: Arrays | None = None  # an earlier Result's; given these, the method learns nothing anew
    model: Arrays | None = None  # what `train` returned; None means the shipped weights


@dataclass(frozen=True, slots=True)
class Request:
    bitexts: Sequence[Bitext]  # of one language pair; a method may learn from all of them
    resources: Resources
    parameters: Mapping[str, Any]  # complete and checked
    explain: bool = False  # whether links should carry reasons and alternatives
    progress: Progress = quietly


class Result(NamedTuple):
    alignments: list[list[Link]]  # one for each bitext, with every sentence in exactly one link
    statistics: Arrays | None = None  # learnt from the texts, to hand back when realigning a few rows


@dataclass(frozen=True, slots=True)
class Method:
    name: str
    title: str
    summary: str  # one sentence, for a linguist
    run: Callable[[Request], Result]
    parameters: Sequence[Parameter] = ()
    train: Callable[[Sequence[Example], Resources, Progress], Arrays] | None = None
    featured: bool = False  # offered first on the pages
    needs_pivot: bool = False
    needs_extra: bool = False  # slow and large, so the pages run it only when asked
    missing: Callable[[], str] = field(default=lambda: "")  # says what to install, if it cannot run here

    def settings(self, given: Mapping[str, object]) -> dict[str, Any]:
        """The defaults, with the given values checked and put in."""
        known = {parameter.name: parameter for parameter in self.parameters}
        for name in given:
            if name not in known:
                raise InputError(f"{self.name} has no parameter “{name}”. It has: {', '.join(known) or 'none'}.")
        return {name: each.parse(given[name]) if name in given else each.default for name, each in known.items()}
