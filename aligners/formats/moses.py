"""Two files in which line n of one translates line n of the other."""

from collections.abc import Iterator
from functools import partial
from tempfile import SpooledTemporaryFile

from aligners.formats.base import Export, encoded, one_line

_IN_MEMORY = 1 << 22


def write_files(export: Export) -> dict[str, Iterator[bytes]]:
    """The first file must be written first. The pairs are read once, so the files agree even if the gold changes."""
    waiting = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115

    def source_lines() -> Iterator[str]:
        for pair in export.rows():
            waiting.write(f"{one_line(pair.target)}\n".encode())
            yield f"{one_line(pair.source)}\n"

    def target_file() -> Iterator[bytes]:
        with waiting:
            waiting.seek(0)
            yield from iter(partial(waiting.read, 1 << 18), b"")

    return {f".{export.langs[0]}": encoded(source_lines()), f".{export.langs[1]}": target_file()}
