"""For the commands that work on stored corpora."""

import argparse
import os
import signal
from collections.abc import Callable
from pathlib import Path


def add_data_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, metavar="DIR", help="the data folder (default: your user's own)")


def number_between(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"must be between {low} and {high}, not {text}")
        return int(text)

    return number


def stop_on_signals() -> None:
    """A service manager's request to stop is taken as Ctrl+C."""
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, signal.default_int_handler)


def setup_django(data: Path | str | None = None, *, migrate: bool = True) -> None:
    """Load Django on a data folder, and bring its database up to date. Import models only after this."""
    if data:
        os.environ["ALIGNUI_DATA"] = str(Path(data).expanduser().resolve())
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "alignui.settings")

    import django

    django.setup()
    if migrate:
        from alignui.serving.database import bring_up_to_date

        bring_up_to_date()
