"""One HTTP request, to the named host and to no other."""

import json
import time
import urllib.request
from email.utils import parsedate_to_datetime
from typing import NamedTuple

from codeattn_hook import __version__
from codeattn_hook.llm.server import Server

_LARGEST_BODY = 1 << 20


class Response(NamedTuple):
    status: int
    body: str
    retry_after: float | None
    """The number of seconds for which the server asks to be left alone."""


class Transport:
    def __init__(self, server: Server) -> None:
        self._server = server
        # Unlike urllib's usual opener, this one follows no redirect and reads no proxy variable.
        self._opener = urllib.request.OpenerDirector()
        proxies = dict.fromkeys(("http", "https"), server.proxy) if server.proxy else {}
        self._opener.add_handler(urllib.request.ProxyHandler(proxies))
        self._opener.add_handler(urllib.request.HTTPHandler())
        self._opener.add_handler(urllib.request.HTTPSHandler())

    def post(self, payload: object) -> Response:
        """Raises `OSError` or `HTTPException` if no whole response arrives in time."""
        server = self._server
        headers = {"Content-Type": "application/json", "User-Agent": f"codeattn/{__version__}"}
        if server.key:
            headers["Authorization"] = f"Bearer {server.key}"
        request = urllib.request.Request(server.url, json.dumps(payload).encode(), headers)
        deadline, body = time.monotonic() + server.timeout, bytearray()
        with self._opener.open(request, timeout=server.timeout) as response:
            while len(body) < _LARGEST_BODY and (piece := response.read1(_LARGEST_BODY)):
                body += piece
                if time.monotonic() > deadline:
                    raise TimeoutError
            wait = _seconds(response.headers.get("Retry-After", ""))
            return Response(response.status, body.decode(errors="replace"), wait)


def _seconds(retry_after: str) -> float | None:
    """The header gives either a number of seconds or a date."""
    try:
        if retry_after.replace(".", "", 1).isdecimal():
            return float(retry_after)
        return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    except (ValueError, OverflowError):
        return None
