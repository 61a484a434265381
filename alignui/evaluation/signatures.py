"""Signatures, which let a paper say exactly what a figure was."""

import hashlib
from collections.abc import Sequence

from aligners.version import VERSION
from alignui.evaluation.cards import Gold, Scope


def digest_of(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:8]


def sign(scope: Scope, golds: Sequence[Gold], **parts: object) -> str:
    """Names everything that a figure rests on. The gold's revision is its count of operations, and a digest."""
    digest = digest_of([gold.stamp.removeprefix(VERSION) for gold in golds])
    fixed = {
        "alignui": VERSION,
        "langs": "-".join(scope.corpus.langs),
        "document" if scope.document else "corpus": (scope.document or scope.corpus).pk,
        "gold": f"r{sum(gold.revision for gold in golds)}.{digest}",
        "links": sum(gold.reviewed for gold in golds),
    }
    return "|".join(f"{name}:{value}" for name, value in (fixed | parts).items() if value != "")
