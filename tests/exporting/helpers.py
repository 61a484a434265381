from aligners.bitext import Link
from aligners.formats.base import File
from alignui.corpora.exporting.archive import archive
from alignui.corpora.importing.archive import import_archive
from alignui.corpora.spans import to_spans
from alignui.corpora.texts import read_texts
from alignui.editor import operations
from alignui.editor.edits.base import Seen
from alignui.editor.gold import all_links
from alignui.editor.layers import start_layer


def layer_with(document, beads, accepted_by=None):
    texts = read_texts(document)
    links = [to_spans(Link(*bead), texts[0].sentences, texts[1].sentences) for bead in beads]
    return start_layer(document, links, accepted_by=accepted_by)


def edit(layer, user, kind, row, **fields):
    """Apply an edit to the link in this row."""
    seen = Seen(*list(all_links(layer))[row].sides)
    return operations.apply(layer, user, kind(seen=(seen,), **fields), realign=False)


def imported_copy(corpus, importer):
    return import_archive(File("a.zip", b"".join(archive(corpus).chunks)), importer)
