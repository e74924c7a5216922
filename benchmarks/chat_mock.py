"""A chat server on loopback that records its requests, and answers as it is told to."""

import json
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self


@dataclass
class Received:
    path: str
    headers: dict[str, str]
    body: dict[str, Any]

    @property
    def prompt(self) -> str:
        return str(self.body["messages"][-1]["content"])


@dataclass
class Raw:
    """A whole HTTP response, for the answers that are not a plain reply."""

    status: int
    body: object = ""
    headers: dict[str, str] = field(default_factory=dict)


def completion(content: object, finish_reason: str = "stop") -> Raw:
    message = {"role": "assistant", "content": content}
    return Raw(200, {"choices": [{"index": 0, "message": message, "finish_reason": finish_reason}]})


class ChatMock:
    def __init__(self, answer: Callable[[Received], str | Raw]) -> None:
        self.answer = answer
        self.requests: list[Received] = []
        mock = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self) -> None:
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                mock.requests.append(request := Received(self.path, dict(self.headers), body))
                answer = mock.answer(request)
                with suppress(ConnectionError):
                    self._send(answer if isinstance(answer, Raw) else completion(answer))

            def _send(self, raw: Raw) -> None:
                data = (raw.body if isinstance(raw.body, str) else json.dumps(raw.body)).encode()
                self.send_response(raw.status)
                for name, value in ({"Content-Length": str(len(data))} | raw.headers).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(data)

            def log_message(self, *_: object) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self._server.server_port}"
        self.url = f"http://{self.host}/v1"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()
