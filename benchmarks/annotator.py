"""A person at the editor, as the server meets them: the page's own requests, at the page's own pace."""

import http.client
import json
import random
import re
import threading
import time
import uuid
from typing import Any, NamedTuple

# Far more corrections, each of which realigns its neighbours, than a default alignment needs.
MIX = {"accept": 85, "merge": 4, "split": 4, "no_counterpart": 3, "correct": 2, "flag": 2}
PULSE, NAMES_AFTER = 2, 0.3  # seconds
SCREEN, MARGIN = 8, 4  # rows whose names the page wants, and those that it then asks for as well
TOKEN = "x" * 32


class Seat(NamedTuple):
    user: int
    session: str
    layer: int


class Shown(NamedTuple):
    key: int
    version: int
    sides: list[list[list[int]]]


def parse_rows(html: str) -> dict[int, Shown]:
    rows = {}
    for part in html.split('id="link-')[1:]:
        key, version = map(int, re.findall(r'^(\d+)".*?data-version="(\d+)"', part)[0])
        cells = part.split('class="side"')[1:]
        sides = [[[int(a), int(b)] for a, b in re.findall(r'data-span="(\d+) (\d+)"', cell)] for cell in cells]
        rows[key] = Shown(key, version, sides)
    return rows


class Annotator:
    def __init__(self, port: int, seat: Seat) -> None:
        self.port, self.seat, self.chance = port, seat, random.Random(seat.user)
        self.waits: list[tuple[str, float]] = []
        self.acknowledged: list[str] = []
        self.errors: list[str] = []
        self.connection = self._connect()
        self.rows: list[Shown] = []
        self.at = 0
        self.named: set[str] = set()

    def work(self, start: float, seconds: int) -> None:
        """A change a second. Each wait counts from when the change was due, so a backlog cannot hide."""
        start += self.chance.random()
        watcher = threading.Thread(target=self._watch, args=(start, start + seconds))
        watcher.start()
        for second in range(seconds):
            try:
                if len(self.rows) < self.at + 3:
                    self.load_rows()
                time.sleep(max(start + second - time.monotonic(), 0))
                kind = self._change()
                self.waits.append((kind, time.monotonic() - start - second))
            except (OSError, http.client.HTTPException, RuntimeError) as error:
                self.errors.append(repr(error))
                self.connection = self._connect()
        watcher.join()

    def load_rows(self) -> None:
        edge = {"after": {"key": self.rows[-1].key, "place": 0}} if self.rows else {"at": 0}
        self.rows += parse_rows(self._ask(self.connection, "rows", {"view": {}, **edge})["items"]).values()

    def open(self) -> None:
        self.load_rows()
        self._ask_for_names(self.connection, self.seat.user % (MARGIN + 1))  # so that people do not scroll in step

    def _ask_for_names(self, connection: http.client.HTTPConnection, margin: int = MARGIN) -> None:
        """Of the rows that have come on to the screen, or have new sentences."""
        ahead = self.rows[max(self.at - 1, 0) :][: SCREEN + margin]
        new = [row for row in ahead if str(row.sides) not in self.named]
        if any(row in ahead[:SCREEN] for row in new):
            self._ask(connection, "language/names", query=f"?keys={','.join(str(row.key) for row in new)}")
            self.named.update(str(row.sides) for row in new)

    def _change(self) -> str:
        (kind,) = self.chance.choices(list(MIX), list(MIX.values()))
        row = self.rows[self.at]
        kind = kind if all(row.sides) else "accept"
        fields: dict[str, Any] = {
            "split": {"source": 1, "target": 0},
            "no_counterpart": {"source": row.sides[0][:1]},
            "correct": {"side": 0, "start": row.key // 2, "text": f"సరిదిద్దిన వాక్యం {self.at}."},
            "flag": {"comment": "Check this"},
        }
        concerned = self.rows[self.at : self.at + 1 + (kind == "merge")]
        seen = [{"source": each.sides[0], "target": each.sides[1], "version": each.version} for each in concerned]
        change = {"id": uuid.uuid4().hex, "client": "bench", "kind": kind, "seen": seen, **fields.get(kind, {})}
        page = {
            "view": {},
            "stretches": [[{"place": 0}, {"key": self.rows[-1].key, "place": 2**62}]],
            "versions": {each.key: each.version for each in self.rows},
        }
        answer = self._ask(self.connection, "changes", {"user": self.seat.user, "changes": [change], "page": page})
        known = {each.key: each for each in self.rows} | parse_rows(answer["page"]["html"])
        self.rows = [known[key] for key, _ in answer["page"]["stretches"][0]]
        self.at += 1
        (result,) = answer["results"]
        if not result["ok"]:
            raise RuntimeError(result["message"])
        if "message" in result:  # otherwise the link was already so
            self.acknowledged.append(change["id"])
        return kind

    def _watch(self, start: float, end: float) -> None:
        """Beside its changes, the page asks whether others are at work, redraws its map and underlines names."""
        connection = self._connect()
        pulse_due = map_due = start + self.chance.random() * PULSE
        names_due = start + NAMES_AFTER
        while (due := min(pulse_due, map_due, names_due)) < end:
            time.sleep(max(due - time.monotonic(), 0))
            began = time.monotonic()
            try:
                if due == pulse_due:
                    self._ask(connection, "pulse", {"at": self.rows[self.at - 1].key})
                    pulse_due = time.monotonic() + PULSE
                elif due == names_due:
                    self._ask_for_names(connection)
                    names_due += 1
                else:
                    self._ask(connection, "map")
                    map_due = time.monotonic() + min(max(60 * (time.monotonic() - began), 1), 30)
            except (OSError, http.client.HTTPException, RuntimeError) as error:
                self.errors.append(repr(error))
                return

    def _connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)

    def _ask(self, connection: http.client.HTTPConnection, name: str, body: Any = None, query: str = "") -> Any:
        headers = {"Cookie": f"alignui_session={self.seat.session}; csrftoken={TOKEN}", "X-CSRFToken": TOKEN}
        data = body and json.dumps(body).encode()
        connection.request("POST" if body else "GET", f"/layers/{self.seat.layer}/{name}/{query}", data, headers)
        response = connection.getresponse()
        content = response.read()
        if response.status != 200:
            raise RuntimeError(f"{name}: {response.status}")
        return json.loads(content) if name in ("rows", "changes") else None
