"""Every method of every address, and the jobs that they start. Whatever a request changes is taken back."""

import gc
import os
import re
import time
import tomllib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from alignui.cli.stored import setup_django
from benchmarks.sizing import Cost

REQUESTS = tomllib.loads(Path(__file__).with_name("requests.toml").read_text(encoding="utf-8"))


def costs(folder: Path, times: int) -> dict[str, Cost]:
    os.environ.pop("DATABASE_URL", None)
    os.environ.pop("REDIS_URL", None)
    setup_django(folder)
    from benchmarks.sizing.scene import build
    from tests.access.walking import METHODS, routes

    site = Site()
    site.scene = build(times, site.run_jobs)
    for method in METHODS:  # the downloads first, since some are sent back
        for route in routes():
            if method in route.rule:
                given = REQUESTS.get(method, {}).get(route.name, {})
                for request in given if isinstance(given, list) else [given]:
                    site.ask(method, route, request)
    if site.refusals:
        raise RuntimeError("\n".join(site.refusals))
    return site.costs


class Site:
    def __init__(self) -> None:
        self.costs: dict[str, Cost] = {}
        self.refusals: list[str] = []
        self.scene: dict[str, Any] = {}

    def timed(self, work: Callable[[], Any]) -> tuple[Cost, Any]:
        from django.db import connection

        queries = []

        def count(execute: Callable[..., Any], *arguments: Any) -> Any:
            queries.append(arguments[0])
            return execute(*arguments)

        gc.freeze()  # or going through what earlier work left would be charged to whatever came next
        with connection.execute_wrapper(count):
            began = time.process_time()
            result = work()
            return Cost(time.process_time() - began, len(queries)), result

    def run_jobs(self, only_new: bool = False) -> None:
        from alignui.runs.jobs.running import claim_next, run

        while job := claim_next("benchmark"):
            name = f"job {job.function.removeprefix('alignui.')}"
            if name not in self.costs or not only_new:
                cost, _ = self.timed(partial(run, job, threaded=False))
                self.costs.setdefault(name, cost)
                job.refresh_from_db()
                if job.state == "failed":
                    raise RuntimeError(f"{name} failed: {job.message}")

    def ask(self, method: str, route: Any, request: dict[str, Any]) -> None:
        """A GET is asked twice, so that filling a cache is not counted."""
        from django.contrib.auth.models import User
        from django.db import transaction
        from django.test import Client

        name = " ".join(filter(None, (method.upper(), route.name, request.get("label"))))
        url = route.url(self.scene | self.filled(request.get("args", {})))
        if "query" in request:
            url = f"{url.partition('?')[0]}?{request['query'].format(**self.scene)}"
        with transaction.atomic():
            client = Client(headers={"host": "localhost"})
            client.force_login(User.objects.get(username="owner"), "django.contrib.auth.backends.ModelBackend")
            body = self.body(request, is_json=route.name.startswith("api:") or "json" in request)

            def send() -> tuple[Any, bytes]:
                response = getattr(client, method)(url, **({} if method == "get" else body))
                return response, response.getvalue()

            for _ in range(2 if method == "get" else 1):
                cost, (response, content) = self.timed(send)
            if complaint := _complaint(response, request.get("status")):
                self.refusals.append(f"{name} was refused: {complaint} {content[:200]!r}")
            is_transfer = "Content-Disposition" in response.headers or request.get("large", False)
            self.costs[name] = cost._replace(is_prompt=not is_transfer)
            if "keep" in request:
                self.scene[request["keep"]] = content
            if request.get("jobs", True):
                self.run_jobs(only_new=True)
            transaction.set_rollback(True)

    def body(self, request: dict[str, Any], is_json: bool) -> dict[str, Any]:
        from django.core.files.uploadedfile import SimpleUploadedFile

        data = self.filled(request.get("json") or request.get("form", {}))
        for field, name, placeholder in request.get("files", ()):
            content = self.filled(placeholder)
            file = SimpleUploadedFile(name, content if isinstance(content, bytes) else content.encode())
            data.setdefault(field, []).append(file)
        return {"data": data, **({"content_type": "application/json"} if is_json and "files" not in request else {})}

    def filled(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self.filled(each) for key, each in value.items()}
        if isinstance(value, list):
            return list(map(self.filled, value))
        return self.scene[value[1:-1]] if isinstance(value, str) and re.fullmatch(r"\{\w+\}", value) else value


def _complaint(response: Any, expected: int | None) -> str:
    """A refusal is quick, and would pass for a good time."""
    from django.contrib import messages

    if response.status_code >= 400 and response.status_code != expected:
        return f"status {response.status_code}"
    with suppress(AttributeError):
        if said := [each.message for each in response.wsgi_request._messages if each.level == messages.ERROR]:
            return said[0] if expected != response.status_code else ""
    shown = b"" if response.streaming else response.content
    found = re.search(rb'(?:field-error"[^>]*role="alert"|notice error" role="alert")>([^<]+)|"ok": false.*', shown)
    return found[0].decode() if found else ""
