"""Translating a word that the phrases lack: its stem and its ending apart, or by its sound."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from aligners.arrays import Arrays, from_json, to_json
from aligners.morphology.grammar import LANGUAGES
from aligners.morphology.tagger import closed_classes
from aligners.text.stems import ending, stem
from aligners.text.transliteration import convert_script, loose_key, romanise, script_of, to_script, transliterate
from aligners.translation.meaning import Meaning
from aligners.translation.phrases import Aligned
from aligners.words.tokens import is_word

Counts = dict[str, dict[str, int]]

MOST_STEMS, MOST_FORMS, MOST_ENDINGS = 4, 3, 12
SHORTEST_PREFIX = 4
WELL_KNOWN = 20  # links of a stem, after which the vectors have nothing to add
UNSEEN_FORM = 0.15  # how much less likely a form is for never having been written
NO_PARTNER = ""


@dataclass(frozen=True, eq=False)
class Backoff:
    langs: tuple[str, str]
    stems: Counts  # source stem, target stem
    endings: Counts  # source ending with any marker after it, target ending
    shared_endings: Counts  # the same, on stems that the languages share
    forms: Counts  # target stem, target word

    @classmethod
    def learn(cls, pairs: Iterable[Aligned], target_words: Counter[str], langs: tuple[str, str]) -> "Backoff":
        linked: Counter[tuple[str, str, str]] = Counter()
        for source, target, links in pairs:
            markers = [word * is_marker(word, langs[0]) for word in (*source[1:], "")]
            linked.update((source[i], markers[i], target[j]) for i, j in links)
            linked.update((source[i], "", NO_PARTNER) for i in set(range(len(source))) - {i for i, _ in links})
            linked.update((NO_PARTNER, "", target[j]) for j in set(range(len(target))) - {j for _, j in links})
        stems, endings, shared, forms = (defaultdict[str, Counter[str]](Counter) for _ in range(4))
        for (word, marker, partner), count in linked.items():
            root, partner_root = stem(word, langs[0]), stem(partner, langs[1])
            stems[root][partner_root] += count
            if word and partner and langs[1] in LANGUAGES:
                tail, partner_tail = f"{ending(word, langs[0])} {marker}".strip(), ending(partner, langs[1])
                endings[tail][partner_tail] += 1
                if script_of(root) and convert_script(root, langs[1]) == partner_root:
                    shared[tail][partner_tail] += 1
        for word, count in target_words.items():
            forms[stem(word, langs[1])][word] += count
        tables = stems, endings, shared, forms
        return cls(langs, *({key: dict(row.most_common()) for key, row in table.items()} for table in tables))

    @cached_property
    def _totals(self) -> tuple[dict[str, int], Counter[str]]:
        targets: Counter[str] = Counter()
        for row in self.stems.values():
            targets.update(row)
        return {root: sum(row.values()) for root, row in self.stems.items()}, targets

    @cached_property
    def meaning(self) -> Meaning:
        return Meaning(self.langs, self.forms)

    @cached_property
    def _by_sound(self) -> dict[str, str]:
        rarest_first = sorted(self.forms, key=lambda root: sum(self.forms[root].values()))
        return {_sound(root): root for root in rarest_first}

    def agreement(self, root: str, partner: str) -> tuple[float, float]:
        """P(target stem | source stem) and the reverse."""
        count = self.stems.get(root, {}).get(partner, 0)
        return count / (self._totals[0].get(root, 0) + 0.5), count / (self._totals[1][partner] + 0.5)

    def known_stem(self, word: str) -> str:
        """The word's stem or, as for a compound, the longest beginning of it that was learnt; else ""."""
        root, script = stem(word, self.langs[0]), script_of(word)
        spoken = romanise(root)
        sizes = range(len(spoken) - 1, max(SHORTEST_PREFIX, len(spoken) // 2), -1) if script else ()
        beginnings = (root, *(to_script(spoken[:size], script) for size in sizes))
        return next((each for each in beginnings if self.stems.get(each, {}).keys() - {NO_PARTNER}), "")

    def translations(self, word: str) -> dict[str, int]:
        """How often the word's stem was linked with each target stem, which is given in its commonest form."""
        partners = self.stems.get(stem(word, self.langs[0]), {}) if word else {}
        return {next(iter(self.forms[root])): count for root, count in partners.items() if is_word(root)}

    def guess(self, word: str) -> str:
        """One target word, whatever its ending: the stem's if that was met twice, else a transliteration."""
        usual, count = next(iter(self.translations(word).items()), ("", 0))
        return usual if count > 1 else transliterate(word, self.langs[1])

    def by_stem(self, word: str, marker: str = "") -> dict[str, float]:
        """Target words with their probabilities. `marker` is the word that follows, if it is to become an ending."""
        root, tails = self.known_stem(word), self.endings.get(f"{ending(word, self.langs[0])} {marker}".strip(), {})
        partners = [partner for partner in self.stems.get(root, ()) if root and is_word(partner)][:MOST_STEMS]
        shares = Counter({partner: self.agreement(root, partner)[0] for partner in partners})
        met = self._totals[0].get(root, 0) if root == stem(word, self.langs[0]) else 0
        if met < WELL_KNOWN:
            shares.update({near: cosine**2 / (1 + met) for near, cosine in self.meaning.nearest(word).items()})
        return {
            form: share * chance
            for partner, share in shares.items()
            for form, chance in self._inflected(partner, tails).items()
        }

    def by_sound(self, word: str) -> list[str]:
        """The word in the target's letters; then a word of the target that sounds like it, if there is one."""
        spelt = transliterate(word, self.langs[1])
        root, tail = stem(word, self.langs[0]), ending(word, self.langs[0])
        if self.langs[1] not in LANGUAGES or not script_of(word):
            alike = self._by_sound.get(_sound(stem(spelt, self.langs[1])))
            return [spelt, *(self._inflected(alike, self.endings.get(tail, {})) if alike else ())][:2]
        borrowed, tails = convert_script(root, self.langs[1]), self.shared_endings.get(tail) or self.endings.get(tail)
        if tails:
            spelt = to_script(romanise(borrowed) + next(iter(tails)), self.langs[1])
        alike = borrowed if borrowed in self.forms else self._by_sound.get(_sound(borrowed))
        return [spelt, *(self._inflected(alike, tails or {}) if alike else ())][:2]

    def _inflected(self, root: str, tails: dict[str, int]) -> dict[str, float]:
        """The likeliest forms of a target stem, given the endings that the source's ending goes with."""
        lang, known, total = self.langs[1], self.forms.get(root, {}), sum(tails.values()) + 1
        seen = {form: ending(form, lang) for form in list(known)[:40]}
        weights = {
            form: (tails.get(tail, 0) / total + 0.02 * 0.7 ** len(tail)) * known[form] ** 0.3
            for form, tail in seen.items()
        }
        if script_of(root) == lang:
            # How an ending begins shows the stem's declension, so a new form must begin as a known one does.
            openings = {tail[:2] for tail in seen.values()}
            for tail in list(tails)[:MOST_ENDINGS]:
                if tail[:2] in openings:
                    weights.setdefault(to_script(romanise(root) + tail, lang), UNSEEN_FORM * tails[tail] / total)
        best = Counter(weights).most_common(MOST_FORMS)
        return {form: weight / sum(weights.values()) for form, weight in best}

    def to_arrays(self) -> Arrays:
        return {"backoff": from_json([self.langs, self.stems, self.endings, self.shared_endings, self.forms])}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Backoff":
        (source, target), *tables = to_json(arrays["backoff"])
        return cls((source, target), *tables)


def is_marker(word: str, lang: str) -> bool:
    """Whether it may come over as an ending of the word before it."""
    return closed_classes(lang).get(word) in ("ADP", "AUX")


def _sound(root: str) -> str:
    """Too short a key would match by chance, so it is left to match only itself."""
    key = loose_key(root).rstrip("aeiou")
    return key if len(key) >= SHORTEST_PREFIX else root
