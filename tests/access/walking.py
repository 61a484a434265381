"""Every address of the site, with the rule for who may use it.

rules/NAMESPACE.toml has a line for each URL name: `name = { get = "viewer", post = "reviewer" }` gives, for each
method, the least person who may use it (see LEVELS). `query` is what a GET needs, and `args` overrides the scene's
choice of an argument, with the name of another of its arguments. `sends_away = true` is for an address that
refuses by a redirect.
"""

import html
import io
import re
import tomllib
import zipfile
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qs, urlencode, urljoin, urlsplit

from django.db import connection, transaction
from django.urls import URLResolver, get_resolver, reverse

LEVELS = ("stranger", "outsider", "viewer", "annotator", "reviewer", "owner", "administrator")
METHODS = ("get", "post", "put", "patch", "delete")
MARKUP = """\"' injected=1 ></script></textarea></title><injected>private"""
RULES = {
    f"{file.stem}:{name}": rule
    for file in Path(__file__).with_name("rules").glob("*.toml")
    for name, rule in tomllib.loads(file.read_text(encoding="utf-8")).items()
}
# What a mere look may write: things worked out again at will, and where a person left off.
HARMLESS = re.compile(r"django_session|axes_|editor_bookmark|evaluation_\w+card")


class Route(NamedTuple):
    name: str
    arguments: tuple[str, ...]

    @property
    def rule(self):
        return RULES.get(self.name, {})

    def url(self, scene):
        chosen = {name: scene[self.rule.get("args", {}).get(name, name)] for name in self.arguments}
        query = self.rule.get("query", "").format(**scene)
        return reverse(self.name, kwargs=chosen) + (f"?{query}" if query else "")


def routes(resolver=None, namespace="", arguments=()):
    for entry in (resolver or get_resolver()).url_patterns:
        found = (*arguments, *entry.pattern.regex.groupindex)
        if isinstance(entry, URLResolver):
            yield from routes(entry, entry.namespace or namespace, found)
        else:
            yield Route(f"{namespace}:{entry.name}", found)


class Answer(NamedTuple):
    status: int
    headers: dict
    text: str
    written: set[str]  # the tables that were changed

    @property
    def refused(self):
        return self.status in (401, 403, 404, 405) or self.headers.get("Location", "").startswith("/sign-in/?next=")


def ask(client, method, url):
    """Make a request, note what it wrote, and take that back."""
    cookies = client.cookies.output(header="", attrs=["none"], sep=";")
    with transaction.atomic(), noting_writes() as written:
        response = client.generic(method.upper(), url, "" if method == "get" else "{}", "application/json")
        text = _readable(response.getvalue())
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.load(cookies)
    return Answer(response.status_code, response.headers, text, written)


@contextmanager
def noting_writes():
    written = set()

    def note(execute, statement, *rest):
        found = re.match(r'\s*(?:INSERT(?: OR \w+)? INTO|UPDATE|DELETE FROM) "?(\w+)', statement)
        if found and not HARMLESS.match(found[1]):
            written.add(found[1])
        return execute(statement, *rest)

    with connection.execute_wrapper(note):
        yield written


def _readable(data):
    if not data.startswith(b"PK\3\4"):
        return data.decode(errors="replace")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return "\n".join(_readable(archive.read(name)) for name in archive.namelist())


def crawl(client, scene, words):
    """Every address that takes a GET, also with these words searched for, and whatever else their pages lead to."""
    starts = [route.url(scene) for route in routes() if "get" in route.rule]
    search = urlencode(dict.fromkeys(("q", "search", "find", "word", "text"), words))
    waiting = starts + [f"{url}{'&' if '?' in url else '?'}{search}" for url in starts]
    answers, kinds = {}, set(map(_kind, waiting))
    for url in waiting:
        answers[url] = ask(client, "get", url)
        for link in re.findall(r'(?:href|hx-get)="([/?][^"#]*)', answers[url].text):
            link = urljoin(url, html.unescape(link))
            if not link.startswith("/static/") and _kind(link) not in kinds:
                kinds.add(_kind(link))
                waiting.append(link)
    return answers


def _kind(url):
    """One address of a kind is enough: its path, and the names of its parameters."""
    parts = urlsplit(url)
    return parts.path, frozenset(parse_qs(parts.query))
