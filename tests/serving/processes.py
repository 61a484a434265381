"""Looking at processes, through Linux's /proc."""

from pathlib import Path

import pytest

linux_only = pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="needs Linux")


def _status(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return ["Z", "0"]


def children_of(pid):
    return [int(each.name) for each in Path("/proc").glob("[0-9]*") if _status(each.name)[1] == str(pid)]


def is_alive(pid):
    return _status(pid)[0] != "Z"
