"""ZIP files, read within the limits and written as a stream."""

import io
import re
import time
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from aligners.errors import InputError
from aligners.formats import limits, suffix_of
from aligners.formats.base import File, naming

# What operating systems and office programs leave in folders.
_LITTER = re.compile(r"(^|/)(__MACOSX/|\.(?!\.?/)|~\$|(thumbs\.db|desktop\.ini)$)", re.IGNORECASE)
_UNSAFE_IN_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*]+')
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def is_litter(name: str) -> bool:
    return bool(_LITTER.search(name))


def files_under(paths: Iterable[Path]) -> Iterator[File]:
    """These files, and those in these folders."""
    for given in paths:
        inside = [path for path in sorted(given.rglob("*")) if not is_litter(path.relative_to(given).as_posix())]
        yield from map(File.at, filter(Path.is_file, inside) if given.is_dir() else [given])


def unpacked(files: Iterable[File], refused: list[str]) -> Iterator[File]:
    """Each file, or what is in it if it is a ZIP. One that is refused stops no other."""
    for file in files:
        try:
            with naming(file.name):
                if suffix_of(file.name) == ".zip":
                    yield from unzipped(file)
                elif not is_litter(file.name.rpartition("/")[2]) and "__MACOSX/" not in file.name:
                    yield file
        except InputError as error:
            refused.append(str(error))


@contextmanager
def opened(data: bytes, kind: str = "ZIP file", most: int = limits.UNPACKED_BYTES) -> Iterator[zipfile.ZipFile]:
    """Python never unpacks more of a member than the size it declares, so the declared sizes can be trusted."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if (size := sum(member.file_size for member in members)) > most:
                raise InputError(
                    f"It unpacks to {size // limits.MEGABYTE:,} MB, and the limit is {most // limits.MEGABYTE:,} MB. "
                    "Divide it into smaller parts."
                )
            if any(member.flag_bits & 1 for member in members):
                raise InputError("It is protected by a password. Save it again without one.")
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError):
        raise InputError(f"This is not a readable {kind}: it is damaged, locked or of another kind.") from None


def unzipped(file: File) -> Iterator[File]:
    with opened(file.data) as archive:
        members = [member for member in archive.infolist() if not member.is_dir() and not is_litter(member.filename)]
        if len(members) > limits.FILES:
            raise InputError(f"It holds {len(members):,} files, and the limit is {limits.FILES:,} at a time.")
        if not members:
            raise InputError("There are no files in it.")
        for member in members:
            yield File(_member_name(member), archive.read(member))


def _member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename.replace("\\", "/")
    if not member.flag_bits & 0x800:  # macOS writes UTF-8 names without saying so
        return name.encode("cp437", "replace").decode("utf-8", "replace")
    return name


def safe_name(title: str) -> str:
    """A title as a file name that every system takes: 70 Indic letters are 210 of the 255 bytes allowed."""
    name = _UNSAFE_IN_NAMES.sub("-", title)[:70].strip(". ") or "untitled"
    return f"_{name}" if _DEVICES.match(name) else name


class _Outbox(io.RawIOBase):
    def __init__(self) -> None:
        self.waiting: list[bytes] = []

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self.waiting.append(bytes(data))
        return len(data)

    def take(self) -> bytes:
        data, self.waiting = b"".join(self.waiting), []
        return data


def zipped(files: Iterable[tuple[str, Iterable[bytes]]]) -> Iterator[bytes]:
    outbox = _Outbox()
    with zipfile.ZipFile(outbox, "w") as archive:
        for name, chunks in files:
            entry = zipfile.ZipInfo(name, time.localtime()[:6])
            entry.compress_type, entry.external_attr = zipfile.ZIP_DEFLATED, 0o644 << 16
            entry._compresslevel = 1  # type: ignore[attr-defined]  # public only from Python 3.13
            with archive.open(entry, "w", force_zip64=True) as member:
                for chunk in chunks:
                    member.write(chunk)
                    if data := outbox.take():
                        yield data
    yield outbox.take()
