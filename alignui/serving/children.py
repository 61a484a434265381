"""The processes that a supervisor starts. Each loads Django for itself, as it must on Windows."""

import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from contextlib import suppress

from alignui.cli.stored import setup_django

POLL = 0.2
_BELOW_NORMAL_PRIORITY = 0x4000


def _begin() -> None:
    """Leave Ctrl+C to the supervisor, and never outlive it, however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow, daemon=True).start()


def _give_way(wholly: bool) -> None:
    """Editing comes before any job. On someone's own computer, though, other programs must not starve it."""
    if sys.platform == "win32":
        import ctypes

        kernel = ctypes.windll.kernel32
        kernel.SetPriorityClass(ctypes.c_void_p(kernel.GetCurrentProcess()), _BELOW_NORMAL_PRIORITY)
    else:
        os.nice(10)
        # Linux sends a waking request to a core that runs only such a job, as if it were idle.
        if wholly and sys.platform == "linux":
            with suppress(OSError):
                os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def work(name: str, short_only: bool, idle_only: bool) -> None:
    """Run jobs. It ends after a long one, since only a new process hands all the memory back."""
    _give_way(wholly=idle_only)
    _begin()
    setup_django(migrate=False)

    from django.conf import settings

    from alignui.runs.jobs import running

    if settings.REDIS_URL:
        from alignui.runs.jobs import redis_engine

        return redis_engine.work(name, short_only=short_only)
    while True:
        if job := running.claim_next(name, short_only=short_only):
            running.run(job)
            if job.long:
                return None
        else:
            time.sleep(POLL)


def answer(name: str, listener: socket.socket) -> None:
    """Serve pages beside the main process."""
    _begin()
    setup_django(migrate=False)

    from alignui.serving.web import make_server

    make_server(listener, alone=False).run()
