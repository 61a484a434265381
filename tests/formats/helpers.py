import io
import zipfile

from aligners.formats.base import File, Reading
from aligners.formats.batch import plan
from aligners.formats.groups import read_group
from aligners.formats.texts import read_text

LANGS = ("te", "kn")


def file(name, content):
    return File(name, content.encode() if isinstance(content, str) else content)


def read(name, content, lang="en", **options):
    return read_text(file(name, content), Reading(lang, **options)).sentences


def texts(name, content, lang="en", **options):
    return [sentence.text for sentence in read(name, content, lang, **options)]


def documents_in(contents, langs=LANGS, **options):
    """The documents in some files, which must all be used."""
    files = {name: file(name, content) for name, content in contents.items()}
    found = plan(list(files), langs, files.get)
    assert not found.problems and not found.unpaired
    readings = [Reading(lang) for lang in langs]
    return [document for group in found.groups for document in read_group(group, files.get, readings, **options)]


def pairs_of(*documents):
    return [pair[:2] for document in documents for pair in document.pairs(document.links)]


def zip_of(contents):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return data.getvalue()


def unzip(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def docx_of(body, **parts):
    """A Word file whose body is this WordprocessingML."""
    spaces = (
        'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
        'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    )
    parts["document"] = f"<w:body>{body}</w:body>"
    return zip_of({f"word/{name}.xml": f"<w:{name} {spaces}>{xml}</w:{name}>" for name, xml in parts.items()})
