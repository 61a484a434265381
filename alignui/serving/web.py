"""The web server."""

import errno
import gc
import socket
import sys
from typing import Any

import waitress
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver
from waitress.channel import HTTPChannel
from waitress.task import WSGITask

from aligners.errors import InputError

THREADS = 8
# A request gives the interpreter up at each query. At the default of 5 ms it would wait that long, twenty times over,
# behind any other that is computing.
THREAD_TURN = 0.0005
YOUNG_OBJECTS = 5_000  # between collections; more than most requests make, so theirs are gone by then
CROWD = 3  # requests at once in one process


class _SharingTask(WSGITask):
    """A browser keeps its connection, and with it its process. A crowded one lets it go, to be taken by a freer one."""

    def build_response_header(self) -> bytes:
        if self.channel.server.task_dispatcher.active_count >= CROWD:
            self.set_close_on_finish()
        return super().build_response_header()


class _SharingChannel(HTTPChannel):
    task_class = _SharingTask


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(
                f"Port {port} is taken. If alignui is already running, open http://127.0.0.1:{port}/ in your browser. "
                f"If not, choose another port: alignui serve --port {port + 1}"
            ) from None
        raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}") from None


def make_server(listener: socket.socket, *, alone: bool) -> Any:
    """Unless `alone`, other processes answer on the same socket."""
    application = get_wsgi_application()
    get_resolver().check()  # imports every view now, not during someone's first request
    gc.freeze()  # so that collections, which stop every thread, pass over all that was loaded
    gc.set_threshold(YOUNG_OBJECTS)
    sys.setswitchinterval(THREAD_TURN)
    proxy = {"trusted_proxy": settings.TRUSTED_PROXY, "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
    server = waitress.create_server(
        application,
        sockets=[listener],
        threads=THREADS,
        connection_limit=400,  # Windows can watch 512 sockets
        max_request_body_size=settings.LARGEST_REQUEST,
        ident="alignui",
        **(proxy if settings.TRUSTED_PROXY else {}),
    )
    if not alone:
        server.channel_class = _SharingChannel
    return server
