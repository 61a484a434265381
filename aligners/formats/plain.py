"""Plain text: running, hard-wrapped or one sentence a line."""

from aligners.bitext import Sentence
from aligners.formats.base import File, Reading
from aligners.text.scripts import refuse_garbled


def read_text(file: File, reading: Reading) -> str:
    if not file.encoding().startswith(("utf", "ascii")):
        # An old Indic font's bytes can pass for any code page; its signs are known as Latin-1 shows them.
        refuse_garbled([Sentence(file.data[:2000].decode("latin-1"))], reading.lang)
    return file.text()
