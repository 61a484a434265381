"""Markdown, read as the page that it stands for."""

import re

from markdown_it import MarkdownIt

from aligners.formats.base import File, Reading
from aligners.formats.html import blocks_of
from aligners.text.sentences import Block

_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n)(?:.*\n)*?(?:---|\.\.\.)\n")


def read_text(file: File, reading: Reading) -> list[Block]:
    renderer = MarkdownIt("commonmark", {"breaks": reading.presplit, "maxNesting": 100}).enable("table")
    return blocks_of(renderer.render(_FRONT_MATTER.sub("", file.text())))
