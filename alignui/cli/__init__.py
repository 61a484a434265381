"""The command line. Each module of `commands` is a command, with `add_arguments(parser)` and `run(args)`."""

import argparse
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module

from aligners.errors import InputError
from aligners.version import VERSION
from alignui.cli import commands


def build_parser(wanted: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="alignui", description="Turn a text and its translation into a gold corpus.")
    parser.add_argument("--version", action="version", version=f"alignui {VERSION}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    names = [module.name.replace("_", "-") for module in pkgutil.iter_modules(commands.__path__)]
    # Importing only the wanted command keeps start-up short.
    for name in [wanted] if wanted in names else names:
        module = import_module(f"{commands.__name__}.{name.replace('-', '_')}")
        description = module.__doc__ or ""
        subparser = subparsers.add_parser(name, help=description.partition("\n")[0], description=description)
        module.add_arguments(subparser)
        subparser.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would write its own code page and line ends
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    args = build_parser(argv[0] if argv else "").parse_args(argv)
    try:
        return args.run(args) or 0
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (InputError, OSError) as error:
        cause = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else error
        print(f"alignui: {cause}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
