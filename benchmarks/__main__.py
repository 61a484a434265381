"""Print each figure beside its target. Exit 1 on a miss."""

import argparse
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from benchmarks.harness import DATA, ROOT


def main() -> int:
    modules = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    names = [path.stem for path in modules if "\ndef measure(" in path.read_text(encoding="utf-8")]
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("name", nargs="?", choices=names, help="one benchmark; all of them if left out")
    parser.add_argument("only", nargs="*", help="narrow it, where it takes names of methods, sets or parts")
    args = parser.parse_args()
    if not DATA.is_dir():
        parser.error(f"there is no data at {DATA}; set ALIGNUI_BENCH_DATA to its folder")
    if not args.name:  # a process each, so that one's memory and settings never reach another
        return max(subprocess.call([sys.executable, "-m", "benchmarks", name], cwd=ROOT) for name in names)
    print(f"\n{args.name}", flush=True)
    missed = False
    for figure in import_module(f"benchmarks.{args.name}").measure(*args.only):
        print(f"  {figure}", flush=True)
        missed |= figure.missed
    return int(missed)


raise SystemExit(main())
