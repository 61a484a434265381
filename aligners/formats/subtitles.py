"""SubRip and WebVTT subtitles. A sentence may run on through several cues."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from aligners.errors import InputError
from aligners.formats.base import File, Reading
from aligners.text.paragraphs import is_closed
from aligners.text.sentences import Block

_PAUSE = 3.0  # seconds of silence that begin a paragraph
_NEW_SPEAKER = re.compile(r"\n[ \t]*(?=[-–—])")


class Cue(NamedTuple):
    start: float
    end: float
    text: str


def read_text(file: File, reading: Reading) -> Iterator[Block]:
    content = file.text().lstrip()
    cues = [cue for cue in (_webvtt if content.startswith("WEBVTT") else _subrip)(content) if cue.text.strip()]
    if not cues:
        raise InputError("There are no subtitles in it: no text under a line like 00:00:01,000 --> 00:00:03,000.")
    # Without stops, as in automatic captions, cues are the only sentences there are.
    runs_on = not reading.presplit and sum(is_closed(cue.text) for cue in cues) > 0.2 * len(cues)
    paragraphs: list[list[str]] = []
    for before, cue in zip([None, *cues], cues, strict=False):
        if before is None or cue.start - before.end > _PAUSE:
            paragraphs.append([])
        turns = [cue.text] if reading.presplit else _NEW_SPEAKER.split(cue.text.strip())
        for turn in turns:
            paragraphs[-1] += [
                " " if runs_on and not turn.startswith(("-", "–", "—")) else "\n",
                " ".join(turn.split()),
            ]
    return (Block("".join(pieces[1:])) for pieces in paragraphs)


def _subrip(content: str) -> list[Cue]:
    import pysubs2

    events = pysubs2.SSAFile.from_string(content, format_="srt")
    return [Cue(event.start / 1000, event.end / 1000, event.plaintext) for event in events]


def _webvtt(content: str) -> list[Cue]:
    import webvtt

    try:
        captions = webvtt.from_string(content).captions
    except (webvtt.errors.MalformedFileError, webvtt.errors.MalformedCaptionError) as error:
        raise InputError(f"It is not valid WebVTT: {error}.") from None
    return [Cue(each.start_in_seconds, each.end_in_seconds, html.unescape(each.text)) for each in captions]
