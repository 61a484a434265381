"""List the alignment methods, or show one's parameters."""

import argparse

from aligners.methods import DEFAULT, all_methods, get_method
from aligners.methods.base import Method, Parameter


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", help="a method, to see its parameters")


def run(args: argparse.Namespace) -> None:
    if args.name:
        method = get_method(args.name)
        print(f"{method.name}: {_summary(method)}")
        for parameter in method.parameters:
            print(f"\n  --set {parameter.name}={_shown(parameter.default)}{_range(parameter)}\n      {parameter.help}")
        return
    for method in all_methods():
        print(f"{method.name:<19}{_summary(method)}")


def _summary(method: Method) -> str:
    return " ".join(filter(None, [method.summary, "The default." * (method.name == DEFAULT), method.missing()]))


def _shown(value: object) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


def _range(parameter: Parameter) -> str:
    if parameter.low is not None and parameter.high is not None:
        return f"  ({parameter.low:g} to {parameter.high:g})"
    choices = ("on", "off") if isinstance(parameter.default, bool) else parameter.choices
    return f"  ({', '.join(choices)})" if choices else ""
