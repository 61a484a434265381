"""Where a command reads from and writes to."""

import os
import sys
from argparse import ArgumentTypeError
from collections.abc import Iterable
from pathlib import Path

from aligners.errors import InputError
from aligners.formats import WRITERS, format_of
from aligners.formats.base import File


def open_file(name: str) -> File:
    return File("standard input", sys.stdin.buffer.read()) if name == "-" else File.at(name)


def file_or_folder(name: str) -> Path:
    """An argument that says where to write. A name that ends in a slash is a folder, which is made if need be."""
    if _ends_in_slash(name):
        try:
            Path(name).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise ArgumentTypeError(f"the folder “{name}” cannot be made: {error.strerror}") from None
    return Path(name)


def file_only(name: str) -> Path:
    if _ends_in_slash(name) or Path(name).is_dir():
        raise ArgumentTypeError(f"“{name}” is a folder. Give a file's name")
    return Path(name)


def _ends_in_slash(name: str) -> bool:
    return name.endswith(("/", os.sep))


def format_for(output: Path | None) -> str:
    """What the name ends in, or else tsv."""
    name = format_of(output.name).name if output and not output.is_dir() else ""
    return name if name in WRITERS else "tsv"


def refuse_to_write_over(inputs: Iterable[Path | str | None], outputs: Iterable[Path]) -> None:
    read = {_identity(Path(path)) for path in inputs if path}
    if clash := next((path for path in outputs if _identity(path) in read), None):
        raise InputError(f"That would write over “{clash}”, which is being read. Choose another place with -o.")


def _identity(path: Path) -> object:
    """The same for any name of a file, where the file system numbers its files."""
    return (found.st_dev, found.st_ino) if path.exists() and (found := path.stat()).st_ino else path.resolve()


def write(chunks: Iterable[bytes], path: Path | None = None) -> None:
    """With no path, to standard output."""
    if path is None:
        sys.stdout.buffer.writelines(chunks)
        sys.stdout.buffer.flush()
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as stream:
        stream.writelines(chunks)


def complain(message: object) -> None:
    print(f"alignui: {message}", file=sys.stderr)
