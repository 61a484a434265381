"""Sentence alignment, without Django: `aligners.align(source, target, langs=("te", "kn"))`."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from aligners.aligning import AlignedPair, align, align_many

__all__ = ["AlignedPair", "align", "align_many"]


def __getattr__(name: str) -> Any:
    """Load numpy and the methods only when they are wanted."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from aligners import aligning

    return getattr(aligning, name)
