"""Let someone who is locked out back in.

Prints a link, good for one use, at which they choose a new password.
"""

import argparse

from aligners.errors import InputError
from alignui.cli.stored import add_data_argument, setup_django


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", help="their user name (default: the owner)")
    parser.add_argument("--port", type=int, default=8000, metavar="N", help="the server's port (default: 8000)")
    add_data_argument(parser)


def run(args: argparse.Namespace) -> None:
    setup_django(args.data)

    from django.conf import settings
    from django.contrib.auth.models import User

    from alignui.accounts import links, people

    active = User.objects.filter(is_active=True).order_by("pk")
    if not active:
        raise InputError(f"There are no accounts in {settings.DATA_DIR}. `alignui serve` creates the first one.")
    user = people.find(args.name) if args.name else active.filter(is_superuser=True).first()
    if not user or not user.is_active:
        names = ", ".join(each.username for each in active)
        raise InputError(f"Nobody is called “{args.name or 'owner'}”. The user names are: {names}.")
    print(f"With alignui running, open this link to choose a new password for {user.username}:")
    print((settings.PUBLIC_URL or f"http://127.0.0.1:{args.port}") + links.password_path(user))
