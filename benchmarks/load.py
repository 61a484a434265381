"""Many people editing at once, on loopback, with a million sentences stored and an alignment job running.

Narrow it with `sqlite` or `postgres`.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks import services
from benchmarks.annotator import Annotator, Seat
from benchmarks.harness import ALIGNUI, Figure
from benchmarks.server import Server, environment_for

SENTENCES = 1_000_000
SECONDS = 60
PEOPLE = {"sqlite": 25, "postgres": 50}
WARM_UP = 10  # seconds of editing that are checked but not timed, while each process loads the aligner


def measure(*only: str) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        data, backup = Path(folder), Path(folder, "backup.sqlite3")
        seats = [Seat(*seat) for seat in step(environment_for(data), "fill", SENTENCES, max(PEOPLE.values()))]
        yield timed("sqlite: backup", environment_for(data), "backup", backup)
        yield Figure("sqlite: size of the backup", backup.stat().st_size / 2**20, "MB")
        if "sqlite" in only or not only:
            yield from under_load("sqlite", data, {}, seats)
        if "postgres" in only or not only:
            with services.postgres_server() as server, services.empty_database(server) as url:
                there = environment_for(data, {"DATABASE_URL": url})
                yield timed("postgres: restore from SQLite", there, "restore", backup)
                yield from under_load("postgres", data, {"DATABASE_URL": url}, seats)


def under_load(database: str, data: Path, variables: Mapping[str, str], seats: Sequence[Seat]) -> Iterator[Figure]:
    # With a public address, it has the defaults of a lab's server.
    with Server(data, environment={"ALIGNUI_URL": "http://localhost", **variables}) as server:
        step(server.environment, "wait_for_workers")
        people = [Annotator(server.port, seat) for seat in seats[: PEOPLE[database]]]
        for person in people:
            person.open()
        with ThreadPoolExecutor(len(people) + 1) as threads:
            aligning = threads.submit(step, server.environment, "keep_aligning", WARM_UP + SECONDS)
            start = time.monotonic()
            list(threads.map(lambda person: person.work(start, WARM_UP + SECONDS), people))
        sentences, operations = step(server.environment, "stored")
    waits = [1000 * seconds for person in people for _, seconds in person.waits[WARM_UP:]]
    errors = [error for person in people for error in person.errors]
    print(*sorted(set(errors)), sep="\n", end="\n" * bool(errors), file=sys.stderr)
    lost = {uid for person in people for uid in person.acknowledged} - set(operations)
    name = f"{database}, {len(people)} people"
    yield Figure(f"{name}: sentences stored", sentences, at_least=SENTENCES)
    yield Figure(f"{name}: share of the time with an alignment job running", aligning.result(), at_least=0.9)
    yield Figure(f"{name}: changes made", len(waits), at_least=len(people) * SECONDS)
    yield Figure(f"{name}: median wait for a change", float(np.median(waits)), "ms")
    yield Figure(f"{name}: p95", float(np.percentile(waits, 95)), "ms", at_most=150)
    yield Figure(f"{name}: longest", max(waits), "ms")
    yield Figure(f"{name}: errors", len(errors), at_most=0)
    yield Figure(f"{name}: changes lost", len(lost), at_most=0)


def step(environment: Mapping[str, str], name: str, *arguments: int) -> Any:
    command = [sys.executable, "-m", "benchmarks.load_data", name, *map(str, arguments)]
    return json.loads(subprocess.check_output(command, env=environment))


def timed(name: str, environment: Mapping[str, str], *command: object) -> Figure:
    began = time.perf_counter()
    subprocess.check_output([*ALIGNUI, *map(str, command)], env=environment)
    return Figure(name, time.perf_counter() - began, "s")
