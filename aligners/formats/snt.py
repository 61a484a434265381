"""NAME.enu.snt and NAME.esn.snt: one sentence a line, with a blank line between articles."""

from aligners.formats.plain import read_text

__all__ = ["read_text"]
