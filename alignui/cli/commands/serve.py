"""Start alignui and open it in the browser.

Everything is kept in the data folder. Ctrl+C stops it.
"""

import argparse
import os
import threading
import webbrowser

from alignui.cli.stored import add_data_argument, number_between, setup_django, stop_on_signals

# Even on two cores: a process runs one request at a time, and the others should not wait behind a realignment.
SHARED_PROCESSES = 4


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: this computer only)")
    parser.add_argument("--port", type=number_between(0, 65535), default=8000, metavar="N", help="default: 8000")
    add_data_argument(parser)
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--workers", type=number_between(0, 64), default=2, metavar="N", help="jobs run at once (default: 2)"
    )
    parser.add_argument(
        "--processes",
        type=number_between(1, 64),
        metavar="N",
        help=f"for pages (default: 1, or {SHARED_PROCESSES} if shared)",
    )


def run(args: argparse.Namespace) -> None:
    from alignui.environment import LOOPBACK  # here, so that the other commands start without it

    shared = args.host not in LOOPBACK or os.environ.get("ALIGNUI_URL")
    processes = args.processes or (SHARED_PROCESSES if shared else 1)
    if shared and not os.environ.get("ALIGNUI_URL"):
        os.environ.setdefault("ALIGNUI_HOSTS", "*")  # colleagues may know this computer by any name
        print("Others on your network can reach this server, and without HTTPS they can read its traffic.")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and would take the cores from editing
    stop_on_signals()
    setup_django(args.data, migrate=False)

    from django.conf import settings
    from django.db import connection

    from alignui.accounts.links import first_account_path
    from alignui.serving import children, database, web
    from alignui.serving.supervisor import Child, Supervisor, workers

    with web.listen(args.host, args.port) as listener:
        database.bring_up_to_date()
        helpers = [Child(children.answer, listener) for _ in range(processes - 1)]
        # In SQLite a job that is kept waiting may hold the one write lock, and so keep everybody waiting.
        idle_only = bool(shared) and connection.vendor != "sqlite"
        with Supervisor([*helpers, *workers(args.workers, idle_only=idle_only)]):
            server = web.make_server(listener, alone=not helpers)
            local = _address(args.host, listener.getsockname()[1])
            address = settings.PUBLIC_URL or local
            path = first_account_path()
            print(f"Data folder: {settings.DATA_DIR}")
            if path:
                print(f"Create the owner's account with this link, which works once: {address}{path}")
            print(f"alignui is running at {local}/ (Ctrl+C stops it)", flush=True)
            if not args.no_browser:
                threading.Thread(target=webbrowser.open, args=[address + (path or "/")], daemon=True).start()
            server.run()  # returns on Ctrl+C, once the requests in hand are answered
    print("Stopped.")


def _address(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
