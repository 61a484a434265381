"""Starts `alignui` anew for each line of its input. Loading it once and forking saves fifty starts several minutes."""

import os
import sys

from alignui.cli import main
from alignui.cli.stored import setup_django

if __name__ == "__main__":
    setup_django(migrate=False)

    import alignui.urls  # noqa: F401

    for line in sys.stdin:
        if not (pid := os.fork()):
            print(os.getpid(), flush=True)
            os._exit(main(line.split()))
        os.waitpid(pid, 0)
        print("ended", flush=True)
