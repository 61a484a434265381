"""Put a backup in place of the database, with the server stopped.

With DATABASE_URL set, it goes into PostgreSQL: that is how an installation moves there from SQLite.
"""

import argparse
from pathlib import Path

from alignui.cli.progress import TerminalProgress
from alignui.cli.stored import add_data_argument, setup_django


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a backup")
    parser.add_argument("--replace", action="store_true", help="replace existing data, keeping a copy of it")
    add_data_argument(parser)


def run(args: argparse.Namespace) -> None:
    setup_django(args.data, migrate=False)

    from alignui.serving.restoring import restore

    with TerminalProgress() as progress:
        kept = restore(args.file, replace=args.replace, progress=progress)
    print(f"Restored {args.file}." + (f" What it replaced is in {kept}." if kept else ""))
