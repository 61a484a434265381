"""What the gold must be, by the rules in docs/teams.md. It shares no code with the product.

A text is a set of words such as s3a, and a link is a frozen set of them, so cuts and offsets do not exist here.
An alignment is a dict of its accepted links, each with how closely it was looked at.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

BULK, PICKED, READ = 1, 2, 3
GOLD = "gold"


class Passage(NamedTuple):
    words: frozenset
    versions: dict  # by person, their links here
    notes: frozenset
    given_up: bool = False  # nobody has a link here, but the gold has one from an earlier settling

    @property
    def agreed(self):
        return len({frozenset(links) for links in self.versions.values()}) == 1 and not self.given_up

    @property
    def question(self):
        """What there is to choose between."""
        versions = [frozenset(links) for links in self.versions.values()]
        return versions[:1] if self.agreed else versions

    @property
    def care(self):
        whole = [min(links.values()) for links in self.versions.values() if set().union(*links) == self.words]
        return max([*whole, BULK])


@dataclass
class Decision:
    question: list
    answer: frozenset  # the gold's links there, just after it
    extras: tuple  # the care and the notes that went with it
    reviewer: str
    chose: str  # a person, GOLD, or "agreed"
    undone: bool = False


@dataclass
class Step:
    """What one undo takes back."""

    before: dict
    after: dict
    note: str = ""
    decisions: list = field(default_factory=list)


class Model:
    def __init__(self):
        self.links = defaultdict(dict)  # by person, or GOLD
        self.comments = defaultdict(set)  # the same
        self.notes = defaultdict(set)  # by person: each comment with the first word of its row
        self.assigned = {}  # whether each has handed in
        self.decisions = defaultdict(list)  # by the first word of their passage
        self.steps = defaultdict(list)  # by alignment and person
        self.origins = []  # each decision, the first words of its links, and whether they came from a version

    @property
    def gold(self):
        return self.links[GOLD]

    @property
    def all_in(self):
        return bool(self.assigned) and all(self.assigned.values())

    @property
    def taken(self):
        """The gold's links that start where settling last took one from a version."""
        came = {first: taken for made, firsts, taken in self.origins if not (made and made.undone) for first in firsts}
        return [link for link in self.gold if came.get(min(link))]

    def edit(self, where, person, *, accept=(), reopen=(), note=""):
        before = dict(self.links[where])
        self._put(where, dict(accept), set().union(*reopen))
        self.comments[where] |= {note} - {""}
        self.steps[where, person].append(Step(before, dict(self.links[where]), note))

    def undo(self, where, person):
        step = self.steps[where, person].pop()
        for link in step.after.keys() - step.before.keys():
            del self.links[where][link]
        self.links[where] |= dict(step.before.items() - step.after.items())
        self.comments[where].discard(step.note)
        for decision in step.decisions:
            decision.undone = True

    def revise(self, changed):
        """Links to the changed words are opened, and the history ends. Decisions that applied go on."""
        standing = {min(each.words): self.last(each) for each in self.passages() if self.same_question(each)}
        for where in self.links:
            self._put(where, {}, changed)
        self.origins = [(None, set(map(min, self.taken)), True)] if self.assigned else []
        self.decisions = defaultdict(list, {first: [last] for first, last in standing.items() if any(last.question)})
        for (last,) in self.decisions.values():
            last.undone = any(link & changed for version in last.question for link in version)
        self.steps.clear()

    def passages(self):
        people, groups = sorted(self.assigned), []
        notes = {note for person in people for note in self.notes[person]}
        for link in (link for person in people for link in self.links[person]):
            touching = [group for group in groups if group & link]
            groups = [group for group in groups if not group & link] + [link.union(*touching)]
        given_up = [link for link in self.taken if not any(link & group for group in groups)]
        groups += given_up
        groups += {frozenset([word]) for word, _ in notes if not any(word in group for group in groups)}
        return [
            Passage(
                words,
                {person: self._within(person, words) for person in people},
                frozenset(note for note in notes if note[0] in words),
                words in given_up,
            )
            for words in groups
        ]

    def last(self, passage):
        return next((each for each in reversed(self.decisions[min(passage.words)]) if not each.undone), None)

    def same_question(self, passage):
        return not passage.given_up and (last := self.last(passage)) is not None and last.question == passage.question

    def settled(self, passage):
        return self.same_question(passage) and self.last(passage).answer == self._answer(passage)

    def is_open(self, passage):
        return not self.settled(passage) and (self.same_question(passage) or not passage.agreed)

    def own_links(self, passage):
        """Those that someone looked at and accepted in the gold itself."""
        if self._holds_a_version(passage) or passage.given_up:
            return set()
        return {link for link, care in self._within(GOLD, passage.words).items() if care > BULK}

    def take_agreed(self, reviewer):
        """Gives the links of people's own that make way."""
        before, own, made = dict(self.gold), set(), []
        waiting = [(each, self.settled(each)) for each in self.passages() if not self.is_open(each)]
        waiting = [(each, settled) for each, settled in waiting if any(each.question) or self._has_new_notes(each)]
        for passage, settled in waiting:
            own |= self.own_links(passage) if not settled and any(passage.question) else set()
        for passage, settled in waiting:
            if settled and self.last(passage).extras != (passage.care, passage.notes):
                if self._holds_a_version(passage) and any(passage.question):
                    self._take(passage, self._within(GOLD, passage.words))
                made.append((passage, self.last(passage).reviewer, self.last(passage).chose))
        for passage, settled in waiting:
            if not settled:
                if any(passage.question):
                    self._take(passage, passage.question[0], before)
                made.append((passage, reviewer, "agreed"))
        if made:
            self.steps[GOLD, reviewer].append(Step(before, dict(self.gold), "", [self._record(*each) for each in made]))
        return own - set(self.gold)

    def choose_together(self, reviewer, passages, chose):
        """It is one step, and nobody has looked at the links."""
        before, steps = dict(self.gold), self.steps[GOLD, reviewer]
        for passage in passages:
            self.choose(reviewer, passage, chose, care=BULK)
        made = [decision for _ in passages for decision in steps.pop().decisions]
        steps.append(Step(before, dict(self.gold), "", made))

    def choose(self, reviewer, passage, chose, put_back=None, care=PICKED):
        """Gives the links of people's own that make way."""
        before, own = dict(self.gold), self.own_links(passage)
        if put_back is not None:
            self._put(GOLD, put_back, passage.words)
        elif chose != GOLD:
            self._take(passage, passage.versions[chose], care=care)
        made = [self._record(passage, reviewer, chose)]
        held = set().union(*self._answer(passage))
        for other in self.passages() if chose == GOLD else ():
            if other.agreed and other.words <= held and not self.settled(other):
                told = self.last(other).extras if self.last(other) else None
                made.append(self._record(other, reviewer, GOLD))
                made[-1].extras = told if other.notes else made[-1].extras
        self.steps[GOLD, reviewer].append(Step(before, dict(self.gold), "", made))
        return own - set(self.gold)

    def _holds_a_version(self, passage):
        last = self.last(passage)
        return last is not None and last.chose != GOLD and last.answer == self._answer(passage)

    def _has_new_notes(self, passage):
        return not self.last(passage) or self.last(passage).extras != (passage.care, passage.notes)

    def _take(self, passage, links, earlier=None, care=BULK):
        cares = {link: max(passage.care, care, (earlier or self.gold).get(link, 0)) for link in links}
        self._put(GOLD, cares, passage.words)

    def _record(self, passage, reviewer, chose):
        decision = Decision(passage.question, self._answer(passage), (passage.care, passage.notes), reviewer, chose)
        self.decisions[min(passage.words)].append(decision)
        firsts = set(map(min, [passage.words] if passage.given_up else decision.answer))
        self.origins.append((decision, firsts, chose != GOLD and not passage.given_up))
        return decision

    def _answer(self, passage):
        return frozenset(self._within(GOLD, passage.words) if any(passage.question) else ())

    def _within(self, where, words):
        return {link: care for link, care in self.links[where].items() if link & words}

    def _put(self, where, links, cleared):
        taken = set(cleared).union(*links)
        self.links[where] = {link: care for link, care in self.links[where].items() if not link & taken} | links


def words(*texts):
    """A link as the model knows it."""
    return frozenset(re.findall(r"\b[st]\d[ab]", " ".join(texts)))


def words_of(row):
    return words(*row["source_sentences"], *row["target_sentences"])
