"""Progress on standard error, for work that takes long enough to wonder about."""

import sys
import time


class TerminalProgress:
    """Rewrites one line on a terminal; in a log, adds a line every few seconds."""

    def __init__(self) -> None:
        self.live = sys.stderr.isatty()
        self.due = time.monotonic() + 1
        self.shown = False

    def __enter__(self) -> "TerminalProgress":
        return self

    def __call__(self, share: float, doing: str) -> None:
        if time.monotonic() >= self.due:
            self.due = time.monotonic() + (0.2 if self.live else 5)
            self.shown = True
            print(f"{share:4.0%} {doing}".ljust(60 * self.live), end="\r" if self.live else "\n", file=sys.stderr)

    def __exit__(self, *exception: object) -> None:
        if self.live and self.shown:
            print(" " * 60, end="\r", file=sys.stderr)
