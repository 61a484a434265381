"""Keeps the worker processes running, and answers for their jobs."""

import logging
import multiprocessing
import threading
import time
import uuid
from collections.abc import Callable, Iterable
from multiprocessing.process import BaseProcess
from typing import Any

from django.conf import settings
from django.db import connection

from alignui.runs.jobs import recovery
from alignui.serving import children, upkeep

logger = logging.getLogger(__name__)

TICK = 0.5
LONGEST_PAUSE = 30


class Child:
    """One place for a process. A process that keeps failing is started again ever more slowly."""

    def __init__(self, target: Callable[..., None], *arguments: Any) -> None:
        self.target, self.arguments = target, arguments
        self.process: BaseProcess | None = None
        self.name = ""
        self.due = self.pause = 0.0

    def tend(self) -> None:
        if self.process and not self.process.is_alive():
            recovery.release(recovery.running_on([self.name]), crashed=True)
            failed_early = self.process.exitcode and time.monotonic() < self.due + 10
            self.pause = min(2 * self.pause + TICK, LONGEST_PAUSE) if failed_early else 0
            self.process, self.due = None, time.monotonic() + self.pause
        if not self.process and time.monotonic() >= self.due:
            self.name, self.due = uuid.uuid4().hex, time.monotonic()
            process = multiprocessing.get_context("spawn").Process(
                target=self.target, args=(self.name, *self.arguments)
            )
            process.start()
            self.process = process

    def stop(self) -> None:
        if self.process:
            self.process.kill()  # safe at any moment: the database rolls back what was half done
            self.process.join()


def workers(count: int, *, idle_only: bool = False) -> list[Child]:
    """Of several workers, one is kept for short jobs."""
    return [Child(children.work, number == 1, idle_only) for number in range(count)]


class Supervisor:
    """Tends its children from a thread, for as long as its `with` block lasts."""

    def __init__(self, children: Iterable[Child]) -> None:
        self.children = list(children)
        self.stopping = threading.Event()
        self.thread = threading.Thread(target=self._supervise, daemon=True)

    def __enter__(self) -> "Supervisor":
        self.thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stopping.set()
        for child in self.children:  # first, in case the thread is waiting for a lock that one of them holds
            child.stop()
        self.thread.join()
        for child in self.children:
            child.stop()
        recovery.release(recovery.running_on([child.name for child in self.children]), crashed=False)

    def _supervise(self) -> None:
        duties = [(child.tend, TICK) for child in self.children]
        duties += [(self._vouch, settings.JOB_SILENCE / 10), (upkeep.ask_if_due, 600)]
        if settings.REDIS_URL:
            from alignui.runs.jobs import redis_engine

            duties.append((redis_engine.announce_missing, 3))
        due = [0.0] * len(duties)
        while True:
            for number, (duty, every) in enumerate(duties):
                if time.monotonic() >= due[number] and not self.stopping.is_set():
                    due[number] = time.monotonic() + every
                    try:
                        duty()
                    except Exception as error:  # the database or Redis is away, or the disk is full
                        logger.warning("Trying again shortly: %s", error)
                        due[number] += 5
                        connection.close()
            if self.stopping.wait(TICK):
                return connection.close()

    def _vouch(self) -> None:
        recovery.vouch_for([child.name for child in self.children if child.process])
