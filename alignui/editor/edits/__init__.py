"""Everything that a person can do to a layer."""

from alignui.editor.edits.accepting import Accept, AcceptAbove, AcceptSure, Flag, MarkQuality, Unaccept
from alignui.editor.edits.base import EDITS, Conflict, Desk, Edit, Seen
from alignui.editor.edits.regrouping import Anchor, Merge, NoCounterpart, NotText, Push, Relink, Split
from alignui.editor.edits.replacing import Replace
from alignui.editor.edits.undoing import Redo, Undo
from alignui.editor.edits.wording import AddLine, Correct, Cut, Join

__all__ = [
    "EDITS",
    "Accept",
    "AcceptAbove",
    "AcceptSure",
    "AddLine",
    "Anchor",
    "Conflict",
    "Correct",
    "Cut",
    "Desk",
    "Edit",
    "Flag",
    "Join",
    "MarkQuality",
    "Merge",
    "NoCounterpart",
    "NotText",
    "Push",
    "Redo",
    "Relink",
    "Replace",
    "Seen",
    "Split",
    "Unaccept",
    "Undo",
]
