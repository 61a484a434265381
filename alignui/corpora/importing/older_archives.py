"""What migrations mend in an older database is mended here in an older archive."""

from django.dispatch import Signal

from alignui.corpora.models import Corpus
from alignui.editor import tables
from alignui.editor.edits import Seen, Unaccept
from alignui.editor.models import How, Layer
from alignui.editor.operations import apply

# Sent with `corpus` once the rows of an archive of version 1 are stored, for other apps to do the same.
first_version_read = Signal()


def bring_up_to_date(corpus: Corpus, version: int) -> None:
    if version > 1:
        return
    layers = Layer.objects.filter(document__corpus=corpus)
    tables.recount_changed(layers)
    # An audit left a link that it found wrong in the gold, with this comment.
    wrong = {"how": How.BULK, "flagged": True, "comment": "Found wrong in an audit."}
    for layer in list(layers.filter(**{f"links__{name}": value for name, value in wrong.items()}).distinct()):
        for row in tables.rows_of(layer.links.filter(**wrong)):
            apply(layer, None, Unaccept(seen=(Seen(*row.sides),)), realign=False)
    first_version_read.send(Corpus, corpus=corpus)
