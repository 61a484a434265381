"""Copy everything into one file, even while people are editing.

The file holds every corpus, account and trained ranker, so keep it private. `alignui restore` reads it.
"""

import argparse

from aligners.errors import InputError
from alignui.cli.files import file_or_folder
from alignui.cli.progress import TerminalProgress
from alignui.cli.stored import add_data_argument, setup_django


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        type=file_or_folder,
        metavar="FILE",
        help="a new file, or a folder (default: the data folder's backups)",
    )
    add_data_argument(parser)


def run(args: argparse.Namespace) -> None:
    setup_django(args.data, migrate=False)

    from django.conf import settings

    from alignui.serving import backups, database

    if database.is_behind() and not backups.has_tables():
        raise InputError(f"There is nothing to back up in {settings.DATA_DIR}. Check --data or DATABASE_URL.")
    path = args.file or backups.new_path("alignui")
    if path.is_dir():
        path /= backups.new_path("alignui").name
    with TerminalProgress() as progress:
        backups.back_up(path, progress)
    print(path)
