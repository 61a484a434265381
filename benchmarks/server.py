"""A real `alignui serve` on a scratch folder, for benchmarks and tests."""

import os
import re
import signal
import subprocess
from collections.abc import Mapping
from pathlib import Path

import requests

from benchmarks.harness import ALIGNUI, ROOT

PASSWORD = "a long test password"
_INHERITED = ("DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE", "DJANGO_ALLOW_ASYNC_UNSAFE", "ALIGNUI_URL")


def environment_for(data: Path, given: Mapping[str, str] | None = None) -> dict[str, str]:
    """A process's environment, which can reach no database but the one meant."""
    inherited = {name: value for name, value in os.environ.items() if name not in _INHERITED}
    return inherited | {"ALIGNUI_DATA": str(data), "PYTHONPATH": str(ROOT), **(given or {})}


class Visitor(requests.Session):
    """Takes paths for addresses, and sends the CSRF token as a page would."""

    def __init__(self, url: str) -> None:
        super().__init__()
        self.url, self.trust_env = url, False

    def request(self, method, url, *args, **options):  # type: ignore[no-untyped-def]
        self.headers["X-CSRFToken"] = self.cookies.get("csrftoken") or ""
        return super().request(method, self.url + url, *args, **{"timeout": 120, **options})


class Server:
    """`with Server(folder) as server: server.sign_in().get("/")`"""

    def __init__(self, data: Path, *options: str, environment: Mapping[str, str] | None = None) -> None:
        self.options, self.environment = options, environment_for(data, environment)
        self.port = 0  # any free one at first, and the same one after a restart

    def __enter__(self) -> "Server":
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def start(self) -> None:
        command = [*ALIGNUI, "serve", "--no-browser", "--port", str(self.port), *self.options]
        self.process = subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE, text=True)
        self.output = ""
        for line in self.process.stdout or ():
            self.output += line
            if running := re.search(r"running at (\S+:(\d+))/", line):
                self.url, self.port = running[1], int(running[2])
                return
        raise RuntimeError(f"The server did not start:\n{self.output}")

    def stop(self, how: int = signal.SIGINT) -> int:
        if self.process.returncode is None:
            self.process.send_signal(how)
            self.output += self.process.communicate(timeout=60)[0]
        return self.process.returncode

    def sign_in(self, name: str = "owner", password: str = PASSWORD) -> Visitor:
        """On a new installation, this first creates the owner's account, with the sample corpora."""
        visitor = Visitor(self.url)
        link = re.search(r"/welcome/\S+", self.output)
        path = link[0] if link and visitor.get(link[0]).ok else "/sign-in/"
        visitor.get(path)
        form = {"username": name} | dict.fromkeys(("password", "password1", "password2"), password)
        if visitor.post(path, data=form, allow_redirects=False).status_code != 302:
            raise RuntimeError(f"{name} could not sign in.")
        return visitor
