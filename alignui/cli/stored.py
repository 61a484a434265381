"""For the commands that work on stored corpora."""

import argparse
import os
from pathlib import Path


def add_data_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, metavar="DIR", help="the data folder (default: your user's own)")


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
