"""A team does things in random order through the real views. After each, the pages and the export must fit a model."""

import random
import re
from collections import Counter

from django.db import transaction
from django.urls import reverse

from alignui.corpora.models import Role
from alignui.runs.aligning import align_documents
from alignui.runs.jobs.running import run_waiting
from tests.conftest import person
from tests.factories import make_document
from tests.teams.gold_model import BULK, GOLD, PICKED, READ, Model, words, words_of
from tests.teams.pages import differences, offers, post

SEEDS, STEPS, SENTENCES = 12, 70, 5
ALIGNERS, REVIEWERS = ("asha", "bala", "chitra"), ("chitra", "devi")
CARE = {"bulk": BULK, "picked": PICKED, "singly": READ, "read": READ, "adjudication": READ}


class Team:
    def __init__(self, seed, corpus, owner, client_of):
        self.random, self.corpus, self.model = random.Random(seed), corpus, Model()
        self.people = {
            name: person(name, corpus, Role.REVIEWER if name in REVIEWERS else Role.ANNOTATOR)
            for name in sorted({*ALIGNERS, *REVIEWERS})
        }
        self.clients = {name: client_of(user) for name, user in (self.people | {"owner": owner}).items()}
        self.lines = {side: [f"{side}{n}a {side}{n}b." for n in range(SENTENCES)] for side in "st"}
        self.document = make_document(corpus, *self.lines.values())
        align_documents(corpus, [self.document], method="gale-church")
        self.members, self.old_tabs, self.log, self.tried = set(self.people), [], [], Counter()

    def step(self):
        model = self.model
        working = [name for name, handed_in in model.assigned.items() if not handed_in]
        weights = {self.edit_gold: 3, self.assign: 1 if len(model.assigned) > 1 else 8, self.withdraw: 0.5}
        weights |= {self.remove: 0.3, self.revise: 0.2, self.undo: 1}
        if working:
            weights |= {self.edit_own: 14, self.hand_in: 6, self.hand_back: 0.3, self.take_agreed: 0.3}
        elif model.assigned:
            weights |= {self.take_agreed: 4, self.choose: 9, self.use_old_tab: 3, self.finish: 2}
            weights |= {self.hand_back: 1.5, self.undo: 3, self.revise: 1, self.choose_together: 2}
            weights |= {self.think_again: 1.5}
        (action,) = self.random.choices(list(weights), list(weights.values()))
        self.log.append(action.__name__)
        action()
        if action != self.edit_own:  # which the check after the next step covers
            self.check()

    def pick(self, among):
        choice = self.random.choice(sorted(among))
        self.log[-1] += f" {choice}"
        return choice

    def unblinded(self, among):
        return [name for name in among if name in self.members and self.model.assigned.get(name, True)]

    # Assignment

    def assign(self):
        name, way = self.pick(ALIGNERS), self.pick(["independent", "unaided"])
        user = self.people[name]
        if name not in self.members:
            post(self.clients["owner"], "set_role", self.corpus.pk, user=user.pk, role=Role.ANNOTATOR)
            self.members.add(name)
        said = post(self.clients["devi"], "assign", self.corpus.pk, document=self.document.pk, people=user.pk, way=way)
        assert ("Gave 1 document" in said) == (name not in self.model.assigned), said
        self.model.assigned.setdefault(name, False)

    def hand_in(self):
        name = self.pick(name for name, handed_in in self.model.assigned.items() if not handed_in)
        if not self.model.links[name] and self.random.random() < 0.9:
            self.edit(name, name, self.pick(["accept", "bulk"]))
        if self.random.random() < 0.5:  # or a flag would seldom fall on a link that all agree on
            self.edit(name, name, "flag")
        assert f"with {len(self.model.links[name])} of" in post(self.clients[name], "hand_in", self.document.pk)
        self.model.assigned[name] = True
        self.read_notes(name)

    def hand_back(self):
        name = self.pick(self.model.assigned)
        said = post(self.clients["devi"], "hand_back", self.document.pk, self.people[name].pk)
        can = self.model.assigned[name] and name in self.members
        assert said.startswith("success") == can, said
        self.model.assigned[name] &= not can

    def think_again(self):
        """Everybody is handed back, and takes back what they have of a settled link. Chance seldom does all that."""
        for link in self.model.taken[:1]:
            for name in sorted(self.members & set(self.model.assigned)):
                post(self.clients["devi"], "hand_back", self.document.pk, self.people[name].pk)
                if seen := [row for row in self.rows(name) if row["how"] and words_of(row) & link]:
                    assert self.send(name, name, "unaccept", seen=seen).status_code == 200
                    self.model.edit(name, name, reopen=list(map(words_of, seen)))
                post(self.clients[name], "hand_in", self.document.pk)

    def withdraw(self):
        name = self.pick(ALIGNERS)
        said = post(self.clients["devi"], "withdraw", self.document.pk, self.people[name].pk)
        assert said.startswith("success") == (self.model.assigned.pop(name, None) is not None), said

    def remove(self):
        name = self.pick(ALIGNERS[:2])
        said = post(self.clients["owner"], "remove", self.corpus.pk, self.people[name].pk)
        assert said.startswith("success") == (name in self.members), said
        self.members.discard(name)
        if self.model.assigned.get(name) is False:
            del self.model.assigned[name]

    # Editing

    def layer(self, where):
        return self.document.layers.get(owner=self.people.get(where)).pk

    def rows(self, where, name="devi"):
        return self.clients[name].get(reverse("api:links", args=[self.layer(where)])).json()["results"]

    def send(self, where, name, kind, **more):
        url = reverse("api:operations", args=[self.layer(where)])
        return self.clients[name].post(url, {"kind": kind, "realign": False, **more}, "application/json")

    def read_notes(self, name):
        rows = self.rows(name)
        self.model.notes[name] = {(min(words_of(row)), row["comment"]) for row in rows if row["comment"]}

    def edit_own(self):
        name = self.pick(name for name, handed_in in self.model.assigned.items() if not handed_in)
        self.edit(name, name, self.pick(["accept", "accept", "bulk", "link", "link", "reopen", "cut", "flag"]))

    def edit_gold(self):
        name = self.pick(self.unblinded(self.people))
        self.edit(GOLD, name, self.pick(["accept", "bulk", "link", "link", "link", "reopen", "cut", "flag"]))

    def edit(self, where, name, what):
        rows, links = self.rows(where, name), self.model.links[where]
        at, how = self.pick(range(len(rows))), self.pick(["singly", "picked"])
        row, effect = rows[at], {}
        if what == "accept":
            kind, more = "accept", {"seen": rows[at:], "how": how}
            effect["accept"] = {words_of(each): max(CARE[how], links.get(words_of(each), 0)) for each in rows[at:]}
        elif what == "bulk":
            kind, more = "accept_above", {"seen": rows[-1:], "how": "bulk"}
            effect["accept"] = {words_of(each): BULK for each in rows if not (each["how"] or each["flagged"])}
        elif what == "link":
            kind, more, texts = "relink", {"seen": rows[at : at + 2], "how": how}, []
            for side in ("source", "target"):
                near = [
                    pair for each in more["seen"] for pair in zip(each[side], each[f"{side}_sentences"], strict=True)
                ]
                picked = self.random.sample(near, min(len(near), self.random.choice([1, 1, 2])))
                more[side], texts = [span for span, _ in picked], texts + [text for _, text in picked]
            effect["accept"] = {words(*texts): CARE[how]}
        elif what == "reopen":
            kind, more, effect = "unaccept", {"seen": [row]}, {"reopen": [words_of(row)]}
        elif what == "cut":
            if not (row["source"] and " " in (text := row["source_sentences"][0])):
                return
            kind, more = "cut", {"seen": [row], "side": 0, "start": row["source"][0][0], "at": text.index(" ")}
        else:
            effect["note"] = f"note{len(self.log)}."
            kind, more = "flag", {"seen": [row], "comment": f"{row['comment']} {effect['note']}"}
        answer = self.send(where, name, kind, **more)
        assert answer.status_code == 200, answer.text
        if answer.json()["operation"]:
            self.model.edit(where, name, **effect)

    def undo(self):
        own = [(name, name) for name, handed_in in self.model.assigned.items() if not handed_in]
        able = own + [(GOLD, name) for name in self.unblinded(self.people) if self.model.steps[GOLD, name]]
        where, name = self.pick(able or [(GOLD, "devi")])
        answer = self.send(where, name, "undo")
        if answer.status_code == 200:
            self.tried["undo a decision"] += bool(self.model.steps[where, name][-1].decisions)
            self.model.undo(where, name)
        elif self.model.steps[where, name]:  # only somebody else's change can stand in the way
            assert (where, answer.status_code) == (GOLD, 409), answer.text

    def revise(self):
        side, number = self.pick("st"), self.pick(range(SENTENCES + 2))  # beyond the end: the very same text
        lines = [re.sub(r"\w+", r"\g<0>x", line) if at == number else line for at, line in enumerate(self.lines[side])]
        form = {"lang": self.corpus.langs[side == "t"], "text": "\n".join(lines), "presplit": "on"}
        answer = self.clients["devi"].post(reverse("importing:revise", args=[self.document.pk]), form)
        assert (answer.status_code == 302) == all(self.model.assigned.values())
        if answer.status_code == 302:
            self.clients["devi"].post(answer.url)
            run_waiting()
            if (new := self.corpus.live_documents().get()) != self.document:
                self.tried["revise after settling"] += any(map(self.model.settled, self.model.passages()))
                self.model.revise(words(*self.lines[side][number : number + 1]))
                self.document, self.lines[side], self.old_tabs = new, lines, []
                for name in self.model.assigned:
                    self.read_notes(name)
            else:
                assert lines == self.lines[side]

    # Settling

    def take_agreed(self):
        name = self.pick(self.unblinded(REVIEWERS))
        said = post(self.clients[name], "take_agreed", self.document.pk)
        assert said.startswith("error") != self.model.all_in, said
        if self.model.all_in:
            self.check_shown_as_replaced(self.model.take_agreed(name))
            self.check_notes_are_in()

    def passage_of(self, card):
        shown = words(*(link for name in self.model.assigned for link in card.versions[name].accepted))
        shown = shown or words(*card.versions["In the gold"].accepted)
        return next(each for each in self.model.passages() if each.words == shown)

    def choose(self):
        name = self.pick(REVIEWERS)
        cards = differences(self.clients[name], self.document, self.pick(["", "", "", "settled", "replaced"]))[1]
        if cards := [card for card in cards if any(shown.value for shown in card.versions.values())]:
            card = self.random.choice(cards)
            version = self.pick(each for each, shown in card.versions.items() if shown.value)
            if self.random.random() < 0.3:
                self.old_tabs.append((name, card, version, self.passage_of(card), len(self.log)))
            else:
                assert self.press(name, card, version, self.passage_of(card))

    def choose_together(self):
        name = self.pick(REVIEWERS)
        client = self.clients[name]
        for _, group, buttons in offers(client, self.document)[:1]:
            value = buttons[self.pick(buttons)]
            before = [self.passage_of(card) for card in differences(client, self.document)[1]]
            said = post(client, "settle", self.document.pk, group=group, layer=value)
            left = [self.passage_of(card) for card in differences(client, self.document)[1]]
            gone = [each for each in before if each not in left]
            assert f"settled {len(gone)} differences" in said
            for passage in gone:
                assert len(set(filter(None, passage.question))) <= 1 and not self.model.own_links(passage)
            chose = next((each for each in self.model.assigned if str(self.layer(each)) == value), GOLD)
            self.model.choose_together(name, gone, chose)
            self.tried["settle together"] += 1

    def use_old_tab(self):
        if self.old_tabs:
            name, card, version, was, drawn = self.old_tabs.pop(self.random.randrange(len(self.old_tabs)))
            now = next(
                (each for each in self.model.passages() if each.words == was.words and each.question == was.question),
                None,
            )
            if version in ALIGNERS and version not in self.model.assigned:
                now = None
            last = now and self.model.settled(now) and self.model.last(now)
            overtaken = last and last.chose not in ("agreed", GOLD) and f"version of {last.chose}" not in card.decision
            taken = self.press(name, card, version, now)
            self.tried[f"old tab {'taken' if taken else 'refused'}"] += 1
            assert not (taken and overtaken)
            assert taken or any(not each.startswith(f"edit_gold {name}") for each in self.log[drawn:-1])

    def press(self, name, card, version, passage):
        said = card.press(self.clients[name], self.document, version)
        if said.startswith("success"):
            assert passage, "a version that is no longer there was taken"
            back = None
            self.tried["decide on a link given up"] += passage.given_up
            if version == "In the gold before":
                exported = self.export()
                back = {link: exported.get(link) for link in map(words, card.versions[version].accepted)}
                self.tried["put back"] += 1
            self.check_shown_as_replaced(
                self.model.choose(name, passage, version if version in ALIGNERS else GOLD, back)
            )
        else:
            assert said.startswith("error"), "the choice was ignored without a word"
        return said.startswith("success")

    def finish(self):
        name, model = self.pick(REVIEWERS), self.model
        post(self.clients[name], "take_agreed", self.document.pk)
        self.check_shown_as_replaced(model.take_agreed(name))
        said = post(self.clients[name], "finish", self.document.pk)
        model.take_agreed(name)
        self.check_notes_are_in()
        assert ("marked reviewed" in said) != any(map(model.is_open, model.passages())), said
        if "marked reviewed" in said:
            self.tried["finish"] += 1
            assert set().union(*(model.comments[each] for each in model.assigned)) <= self.flagged_comments()

    # What must be so

    def export(self, name="devi"):
        url = reverse("exporting:download", args=[self.corpus.pk])
        lines = self.clients[name].get(url, {"one_sided": "on", "details": "on"}).getvalue().decode().splitlines()
        return {words(line): CARE[line.split("\t")[-1]] for line in lines if words(line)}

    def flagged_comments(self):
        return {word for row in self.rows(GOLD) if row["flagged"] for word in row["comment"].split()}

    def check_notes_are_in(self):
        notes = [note for each in self.model.passages() if not self.model.is_open(each) for _, note in each.notes]
        assert set(" ".join(notes).split()) <= self.flagged_comments()

    def check_shown_as_replaced(self, lost):
        if lost:
            self.tried["replace someone's work"] += 1
            cards = differences(self.clients["devi"], self.document, "replaced")[1]
            assert lost <= {words(link) for card in cards for link in card.versions["In the gold before"].accepted}

    def check(self):
        model = self.model
        assert self.export() == model.gold
        assert not model.comments[GOLD] or model.comments[GOLD] <= self.flagged_comments()
        for name in [name for name, handed_in in model.assigned.items() if not handed_in][:1]:
            assert not self.export(name), "someone who is aligning independently can read the gold"
        if not model.all_in:
            return
        page, cards = differences(self.clients["devi"], self.document)
        assert {self.passage_of(card).words for card in cards} == {
            each.words for each in model.passages() if model.is_open(each)
        }
        assert "They agree" not in page or any(model.links[name] for name in model.assigned)
        for card in cards:
            passage = self.passage_of(card)
            for name, links in passage.versions.items():
                assert set(map(words, card.versions[name].accepted)) == set(links)
            own = model.own_links(passage)
            assert not own or own <= set(map(words, card.versions["In the gold"].accepted))
        for card in (
            differences(self.clients["devi"], self.document, "settled")[1] if "Show the settled" in page else ()
        ):
            last = model.last(self.passage_of(card))
            assert card.decision.startswith(last.reviewer)
            assert last.chose not in ALIGNERS or f"took the version of {last.chose}" in card.decision


def test_the_gold_is_what_people_chose(corpus, owner, client_of):
    tried = Counter()
    for seed in range(SEEDS):
        with transaction.atomic():
            team = Team(seed, corpus, owner, client_of)
            try:
                for _ in range(STEPS):
                    team.step()
            except Exception as error:
                error.add_note(f"Seed {seed}: {'; '.join(team.log)}")
                raise
            tried += team.tried
            transaction.set_rollback(True)
    rare = {"undo a decision", "revise after settling", "old tab taken", "old tab refused", "put back", "finish"}
    rare |= {"replace someone's work", "settle together", "decide on a link given up"}
    assert rare <= set(+tried), "these seeds no longer reach every kind of step"
