"""Making the gold from independent alignments: what all agree on goes in, and a reviewer settles the rest.

Nothing is stored about the settling. A passage is settled once a person has accepted all of it in the gold, here or
in the editor, so undoing that there reopens it here.
"""

from bisect import bisect_right
from collections.abc import Sequence

from django.contrib.auth.models import User

from aligners.errors import InputError
from alignui.corpora.models import Document
from alignui.editor.adopting import adopt
from alignui.editor.layers import gold_layer
from alignui.editor.models import How, Layer, State
from alignui.editor.rows import SIDES, FullLink, Point
from alignui.editor.tables import batches, full_links
from alignui.teams.agreement import visible_layers
from alignui.teams.comparing import DECIDED, Passage, passages
from alignui.teams.status import independent_layers, set_status


class Adjudication:
    """A reviewer's view of one document, once everybody has handed in."""

    def __init__(self, document: Document, user: User) -> None:
        if independent_layers().filter(document=document, closed=False).exists():
            raise InputError("Differences can be settled once everybody has handed their alignment in.")
        self.document, self.user = document, user
        self.layers = list(visible_layers(user).filter(document=document))
        if len(self.layers) < 2:
            raise InputError("There is nothing to settle until two people have aligned this document independently.")
        self.passages = passages(self.layers)
        self.agreed = [passage for passage in self.passages if passage.agreed]
        self.differences = [passage for passage in self.passages if not passage.agreed]
        self._read_gold()

    def is_settled(self, passage: Passage) -> bool:
        return all(map(self._is_decided, passage.points))

    def unsettled(self) -> list[Passage]:
        return [passage for passage in self.differences if not self.is_settled(passage)]

    def agreed_but_not_gold(self) -> list[Passage]:
        """Leaving out whatever touches a link that someone accepted in the gold itself."""
        return [passage for passage in self.agreed if not any(map(self._is_decided, passage.points))]

    def links_of(self, person: int, passages: Sequence[Passage]) -> list[FullLink]:
        """In reading order."""
        keys = [decision.key for passage in passages for decision in passage.versions[person]]
        links = {link.key: link for link in full_links(self.layers[person], keys)}
        return [links[key] for key in keys if key in links]

    def neighbours(self, passage: Passage) -> list[FullLink | None]:
        """The agreed links just before and after it, where there are any."""
        at = self.passages.index(passage)
        beside = self.passages[max(at - 1, 0) : at], self.passages[at + 1 : at + 2]
        return [self.links_of(0, each)[0] if each and each[0].agreed else None for each in beside]

    def take_agreed(self) -> int:
        links = self.links_of(0, self.agreed_but_not_gold())
        self._adopt(links)
        return sum(link.state == State.ACCEPTED for link in links)

    def settle(self, key: int, layer_id: int, *, again: bool = False) -> None:
        """Take one person's version of a passage. Only `again` replaces what somebody has settled already."""
        passage = next((each for each in self.differences if each.key == key), None)
        person = next((number for number, layer in enumerate(self.layers) if layer.pk == layer_id), None)
        if not passage or person is None:
            raise InputError("That difference is no longer there. Reload the page.")
        if again or not self.is_settled(passage):
            self._adopt(self.links_of(person, [passage]))

    def finish(self) -> None:
        if left := len(self.unsettled()):
            raise InputError(f"Settle every difference first: {left:,} to go.")
        self.take_agreed()
        set_status(self.document, Document.Status.REVIEWED)

    def _adopt(self, links: list[FullLink]) -> None:
        for batch in batches(links):  # so that a book never holds up other people's editing
            adopt(gold_layer(self.document), self.user, batch, how=How.ADJUDICATION)
        self._read_gold()

    def _read_gold(self) -> None:
        self.gold: Layer | None = self.document.layers.filter(is_gold=True).first()
        decided = self.gold.links.filter(state__in=DECIDED).exclude(how=How.BULK) if self.gold else None
        links = [] if decided is None else list(decided.values_list("source", "target"))
        self._decided = [sorted(span for link in links for span in link[side]) for side in SIDES]

    def _is_decided(self, point: Point) -> bool:
        side, offset = point
        spans = self._decided[side]
        after = bisect_right(spans, offset, key=lambda span: span[0])
        return after > 0 and offset < spans[after - 1][1]
