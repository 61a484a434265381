"""Between the Indic scripts and Latin letters.

Unicode lays the Indic scripts out alike, so one table, by position in the block, serves them all.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

from anyascii import anyascii

from aligners.text.words import WORD, match_key

BLOCKS = {"hi": 0x900, "mr": 0x900, "ta": 0xB80, "te": 0xC00, "kn": 0xC80, "ml": 0xD00}


def _run(first: int, letters: str) -> dict[int, str]:
    return {first + step: letter for step, letter in enumerate(letters.split()) if letter != "-"}


_VOWELS = _run(0x05, "a ā i ī u ū ṛ - - e ē ai - o ō au")
_SIGNS = _run(0x3E, "ā i ī u ū ṛ ṝ - e ē ai - o ō au")
_CONSONANTS = _run(0x15, "k kʰ g gʰ ṅ c cʰ j jʰ ñ ṭ ṭʰ ḍ ḍʰ ṇ t tʰ d dʰ n ṉ p pʰ b bʰ m y r ṟ l ḷ ḻ v ś ṣ s h")
_MARKS = {0x02: "ṁ", 0x03: "ḥ"}
_VIRAMA, _NUKTA, _ZERO = 0x4D, 0x3C, 0x66
_INDIC_WORD = re.compile("[\u0900-\u0963\u0966-\u0d7f][\u0900-\u0963\u0966-\u0d7f\u200c\u200d]*")
# What stands in for a letter that a script lacks.
_NEAREST = {"g": "k", "ḍ": "ṭ", "d": "t", "b": "p", "ṉ": "n", "ḻ": "ḷ"}

# A NUL takes back the consonant's own vowel.
_TO_SOUNDS = {
    block + place: sound
    for block in set(BLOCKS.values())
    for place, sound in (
        {place: ":" + vowel for place, vowel in _VOWELS.items()}
        | {place: "\0" + vowel for place, vowel in _SIGNS.items()}
        | {place: consonant + "a" for place, consonant in _CONSONANTS.items()}
        | _MARKS
        | {_VIRAMA: "\0", _NUKTA: ""}
    ).items()
}
_DIGITS = {block + _ZERO + digit: str(digit) for block in BLOCKS.values() for digit in range(10)}
_VOWEL = "ai|au|[aāiīuūṛṝeēoō]"
_SYLLABLE = re.compile(f"[kgṅcjñṭḍṇtdnṉpbmyrṟlḷḻvśṣsh]ʰ?(?:{_VOWEL})?|:?(?:{_VOWEL})|[ṁḥ]")


def romanise(word: str) -> str:
    """A match key in ISO 15919, which `to_script` reverses. A colon precedes a vowel letter inside the word."""
    return word.translate(_TO_SOUNDS).replace("a\0", "").replace("\0", "").removeprefix(":")


def to_script(sounds: str, lang: str) -> str:
    """Write what `romanise` gave in the script of `lang`."""
    syllables = _syllables(lang)
    return _SYLLABLE.sub(lambda match: syllables.get(match[0], match[0]), sounds)


@cache
def _syllables(lang: str) -> dict[str, str]:
    def present(table: dict[int, str]) -> dict[str, str]:
        letters = {sound: chr(BLOCKS[lang] + place) for place, sound in table.items()}
        return {sound: letter for sound, letter in letters.items() if unicodedata.category(letter) != "Cn"}

    consonants, virama = present(_CONSONANTS), chr(BLOCKS[lang] + _VIRAMA)
    table = present(_MARKS) | {mark + vowel: letter for vowel, letter in present(_VOWELS).items() for mark in ("", ":")}
    for sound in _CONSONANTS.values():
        letter = consonants.get(sound) or consonants.get(sound[0]) or consonants[_NEAREST[sound[0]]]
        table |= {sound + vowel: letter + sign for vowel, sign in (present(_SIGNS) | {"a": "", "": virama}).items()}
    return table


def script_of(word: str) -> str:
    """The language whose Indic script the word begins in, or ""."""
    block = ord(word[0]) & ~0x7F if word else 0
    return next((lang for lang, first in BLOCKS.items() if first == block), "")


def _respelling(*rules: str) -> Callable[[str], str]:
    """Rewrites, each `pattern>replacement`, applied in order."""
    pairs = [rule.split(">") for line in rules for rule in line.split()]
    compiled = cache(lambda: [(re.compile(pattern), replacement) for pattern, replacement in pairs])

    def respell(word: str) -> str:
        for pattern, replacement in compiled():
            word = pattern.sub(replacement, word)
        return word

    return respell


_V = "[aāiīuūeēoō]"
# Tamil writes no voicing: a stop is voiced after a nasal and between vowels.
_voice_tamil = _respelling(
    f"ḥp>f ṅk>ṅg ñc>ñj ṇṭ>ṇḍ nt>nd mp>mb ṉṟ>ndr ṟṟ>tr (?<=[aāiīuūeēoōyrlḷḻ])k(?={_V})>g",
    f"(?<={_V})ṭ(?={_V})>ḍ (?<=[aāiīuūeēoōy])t(?={_V})>d (?<={_V})c(?={_V})>s (?<={_V})p(?={_V})>b",
)
_readable = _respelling(
    "ṁ(?=[kgcjṭḍtd])>n ṁ>m ʰ>h cch?>C ch?>ch C>cch [śṣ]>sh ḻ>zh [ṅñ](?=[kgcj])>n ṅ>ng ñ>ny",
    "ṉ>n ṟ>r [ṛṝ]>ru ḥ>h :>",
)
_for_tamil = _respelling(
    f"pʰ>ḥp ṁ(?=[kg])>ṅ ṁ(?=[cj])>ñ ṁ(?=[ṭḍ])>ṇ ṁ(?=[td])>n ṁ>m [ṛṝ]>iru ś>ṣ (?<=.)n(?![td])>ṉ ^s(?={_V})>c"
)
_for_others = _respelling("ḥp>pʰ ḻ>ḷ [nṅ](?=[kg])|ñ(?=[cj])|ṇ(?=[ṭḍ])|(?<=.)[nṉ](?=[td])|(?<=.)m(?=[pb])>ṁ ṟ>r")
# English spelling to sounds. Capitals hold finished sounds out of the way of later rules.
_C = "[b-df-hj-np-tv-z]"
_pronounce = _respelling(
    "^kn>n ^wr>r ^x>s x>ks qu>kv q>k [ts]ion>Śan ture$>Car igh>AI ch(?=[rl])>k t?ch>C sh>Ś zh>ḻ ph>f ck>k wh>v",
    "(?<=[aeiou])ce$>s (?<=[aeioun])ge$>j c(?=[eiy])>s c>k g(?=[ey])>j th>T dh>D (?<=[bgk])h> (?<=[aeiou])h$>",
    f"(?<![aeiou])a({_C})e(s?)$>Ē\\1\\2 (?<![aeiou])i({_C})e(s?)$>AI\\1\\2 (?<![aeiou])o({_C})e(s?)$>Ō\\1\\2",
    f"(?<={_C})le$>il (?<=...{_C})e$> ee|ea(?!$)>Ī oo>Ū oa|ow$|o$>Ō ou|ow(?![aeiou])>AU aa|au|aw(?![aeiou])>Ā ai$>AI",
    f"ai|ay(?![aeiou])|ei>Ē ey$|ie$|(?<={_C})y(?![aeiou])>i ia$>iyĀ i(?=[aou])>iy ew>iyŪ (?<=..)a$>Ā",
    f"[eiou]r$>ar [ei]r(?={_C})>ar (?<=...)on$>an u(?={_C}{{2}}|{_C}$)>a a(?=r{_C})>Ā o(?=r{_C})>Ō",
    f"o(?={_C}{{2}}|{_C}$)>Ā",
    "w>v z>s ss>s ll$>l rr>r ff?>pʰ t>ṭ d>ḍ n(?=[ṭḍ])>ṇ (?<=[aeiouĀĪŪĒŌIU])(?=[aeiouĀĪŪĒŌ])>y Ś>ṣ",
)
_tamil_loan = _respelling(f"n(?=[kg])>ṅ n(?=[cj])>ñ (?<={_V})([kṭpc])(?={_V})>\\1\\1 (?<=r)s>ṣ")
_fold = _respelling(
    "zh>l x>ks ee>i oo>u (?<=[b-df-hj-np-tv-z])h+> [ghq]>k d>t [bf]>p [cjz]>s w>v",
    r"[nm](?=[kstp])>n tr>r ny>n (?<=a)y(?![aeiou])>i ou>au (.)\1+>\1",
)


@lru_cache(maxsize=100_000)
def _word_to_latin(word: str) -> str:
    sounds = romanise(match_key(word).translate(_DIGITS))
    return _readable(_voice_tamil(sounds) if script_of(word) == "ta" else sounds)


def to_latin(text: str) -> str:
    """The text as it is said, for a reader: தமிழ் is tamizh. Whatever is not in an Indic script stays."""
    return _INDIC_WORD.sub(lambda match: _word_to_latin(match[0]), text)


def convert_script(text: str, lang: str) -> str:
    """Indic words in the script of `lang`. Between Telugu and Kannada this is letter for letter."""

    def convert(match: re.Match[str]) -> str:
        word, source = match[0], script_of(match[0])
        if source in ("", lang):
            return word
        if {source, lang} == {"te", "kn"}:
            return unicodedata.normalize("NFC", word).translate(_sister_letters(source, lang))
        sounds = romanise(match_key(word).translate(_DIGITS))
        sounds = _voice_tamil(sounds).replace("f", "pʰ") if source == "ta" else sounds
        return to_script(_for_tamil(sounds) if lang == "ta" else _for_others(sounds), lang)

    return _INDIC_WORD.sub(convert, text)


@cache
def _sister_letters(source: str, target: str) -> dict[int, int]:
    places = [place for place in range(0x70) if unicodedata.category(chr(BLOCKS[target] + place)) != "Cn"]
    return {BLOCKS[source] + place: BLOCKS[target] + place for place in places}


def from_latin(name: str, lang: str) -> str:
    """A guess at how a name, spelt as in English, is written in the script of `lang`."""

    def write(word: str) -> str:
        if not (word.isascii() and word.isalpha()):
            return word
        sounds = _pronounce(word.lower()).lower()
        return to_script(_for_tamil(_tamil_loan(sounds)) if lang == "ta" else _for_others(sounds), lang)

    return WORD.sub(lambda match: match[0] if script_of(match[0]) else write(anyascii(match[0])), name)


def transliterate(text: str, lang: str) -> str:
    """The text in the letters that `lang` is written in."""
    return from_latin(convert_script(text, lang), lang) if lang in BLOCKS else anyascii(to_latin(text))


@lru_cache(maxsize=200_000)
def _loose_word(word: str) -> str:
    plain = anyascii(to_latin(word)).lower()
    return _fold(plain) if plain.isalpha() else plain


def loose_key(text: str) -> str:
    """The same for தமிழ், tamizh, thamil and Tamil: blind to script, length, voicing and doubling."""
    return " ".join(map(_loose_word, WORD.findall(text)))
