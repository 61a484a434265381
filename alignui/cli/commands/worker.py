"""Run background jobs, on this computer or another.

On another computer it needs the server's DATABASE_URL, and its REDIS_URL if it has one, but none of its files.
"""

import argparse
import time
from contextlib import suppress

from aligners.errors import InputError
from alignui.cli.stored import add_data_argument, number_between, setup_django, stop_on_signals


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_argument(parser)
    parser.add_argument(
        "--workers", type=number_between(1, 64), default=2, metavar="N", help="jobs run at once (default: 2)"
    )


def run(args: argparse.Namespace) -> None:
    stop_on_signals()
    setup_django(args.data, migrate=False)

    from django.conf import settings

    from alignui.serving.database import is_behind
    from alignui.serving.supervisor import Supervisor, workers

    if is_behind():
        raise InputError(
            "This database is empty or out of date. Check DATABASE_URL, and start `alignui serve` on it first."
        )
    with Supervisor(workers(args.workers)), suppress(KeyboardInterrupt):
        print(f"Taking jobs from {'Redis' if settings.REDIS_URL else 'the database'} (Ctrl+C stops it)", flush=True)
        while True:
            time.sleep(60)
    print("Stopped.")
