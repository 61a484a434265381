"""The editor: how long a person waits in documents of three sizes, and how many keys a careful linguist presses.

Narrow it with `speed` or `keys`, and the speed with sizes: `speed 200 10000`.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from alignui.cli.stored import setup_django
from benchmarks.harness import Figure

SIZES = (200, 10_000, 100_000)


def measure(*only: str) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        setup_django(folder)
        from benchmarks import editor_linguist, editor_speed

        if "keys" in only or not only:
            yield from editor_linguist.figures()
        if "speed" in only or not only:
            yield from editor_speed.figures(Path(folder), [int(size) for size in only if size.isdigit()] or SIZES)
