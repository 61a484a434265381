"""What the benchmarks share: figures, the data folder and timed processes."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("ALIGNUI_BENCH_DATA", ROOT.parent / "shared" / "data"))
ALIGNUI = (sys.executable, "-m", "alignui")


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str = ""
    at_least: float | None = None
    at_most: float | None = None

    @property
    def missed(self) -> bool:
        too_low = self.at_least is not None and not self.value >= self.at_least
        return too_low or (self.at_most is not None and not self.value <= self.at_most)

    def __str__(self) -> str:
        limits = {"≥": self.at_least, "≤": self.at_most}
        bounds = [f"{sign} {bound:g}" for sign, bound in limits.items() if bound is not None]
        verdict = f"target {' and '.join(bounds)}  {'MISS' if self.missed else 'ok'}" if bounds else ""
        digits = 0 if abs(self.value) >= 100 else 1 if abs(self.value) >= 10 else 3
        return f"{self.name:<72} {self.value:>9.{digits}f} {self.unit:<6} {verdict}".rstrip()


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    output: str
    processor_seconds: float


def time_process(*command: object) -> Timing:
    """Wall time, peak memory and processor time of a whole process."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        began = time.perf_counter()
        process = subprocess.Popen([str(part) for part in command], stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            raise RuntimeError(f"{command} failed:\n{errors.read().decode()}")
        return Timing(seconds, usage.ru_maxrss / 1024, output.read().decode(), usage.ru_utime + usage.ru_stime)
