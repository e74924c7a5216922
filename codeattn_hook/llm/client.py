"""Asks an OpenAI-compatible chat server, until it shows that it cannot answer."""

import json
import re
import threading
import time
from http import HTTPStatus
from http.client import HTTPException
from typing import Any, NamedTuple
from urllib.error import URLError

from codeattn_hook.llm.redaction import HIDDEN
from codeattn_hook.llm.server import Server
from codeattn_hook.llm.transport import Response, Transport

_TRIES, _FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 3, 0.5, 30
_REPLY_TOKENS = 2048
_LONGEST_QUOTE = 160
_FORMATS = ("json_schema", "json_object")
"""The ways to ask for JSON, the strictest first. After both, only the instructions ask for it."""
_OPTIONS = ("temperature", "max_tokens")
_SYSTEM_ROLE = "system"
_BAD_REQUEST = (HTTPStatus.BAD_REQUEST, HTTPStatus.UNPROCESSABLE_ENTITY)
_TOO_LONG = re.compile(r"(?i)context[ _](?:length|size|window)|too (?:long|large)")
_ABOUT_FORMAT = re.compile(r"(?i)response_format|schema|grammar")


class Question(NamedTuple):
    instructions: str
    text: str
    schema: dict[str, Any]
    identity: str
    """Two questions with the same instructions and identity get the same reply from the cache."""


class NoReplyError(Exception):
    """A question got no usable reply. The message says why, and never holds the key."""


def object_schema(**properties: object) -> dict[str, Any]:
    """Returns the schema of an object as OpenAI's strict mode wants it: closed, all required."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


class Client:
    """Several threads may share one client, and with it what it has learnt of the server."""

    def __init__(self, server: Server, reply_tokens: int = _REPLY_TOKENS) -> None:
        self._options = dict(zip(_OPTIONS, (0, reply_tokens), strict=True))
        self._server, self._transport = server, Transport(server)
        self._refused: frozenset[str] = frozenset()
        """The formats and options that this server does not take."""
        self._quiet_until = 0.0
        self._lock = threading.Lock()
        self.has_answered = False
        self.failure = ""
        """Why the server is not asked again in this run, once there is a reason."""

    def ask(self, question: Question) -> str:
        tries = 0
        while not self.failure:
            if (pause := self._quiet_until - time.monotonic()) > 0:
                time.sleep(pause)
                continue
            refused = self._refused
            response = self._post(self._request(question, refused))
            if response is None:
                break
            if response.status == HTTPStatus.OK:
                self.has_answered = True
                return self._content(response.body)
            if feature := _refused_feature(response, refused):
                with self._lock:
                    self._refused |= {feature}
            elif _is_too_long(response):
                raise NoReplyError("the prompt is too long for the model")
            elif not self._will_retry(response, tries := tries + 1):
                self._give_up(self._explained(response))
        raise NoReplyError(self.failure)

    def _request(self, question: Question, refused: frozenset[str]) -> dict[str, Any]:
        messages = [
            {"role": _SYSTEM_ROLE, "content": question.instructions},
            {"role": "user", "content": question.text},
        ]
        if _SYSTEM_ROLE in refused:
            messages = [{"role": "user", "content": f"{question.instructions}\n\n{question.text}"}]
        request: dict[str, Any] = {"model": self._server.model, "messages": messages}
        request |= {name: value for name, value in self._options.items() if name not in refused}
        if "json_schema" not in refused:
            schema = {"name": "reply", "strict": True, "schema": question.schema}
            request["response_format"] = {"type": "json_schema", "json_schema": schema}
        elif "json_object" not in refused:
            request["response_format"] = {"type": "json_object"}
        return request | {"stream": False}

    def _post(self, request: dict[str, Any]) -> Response | None:
        try:
            return self._transport.post(request)
        except (OSError, HTTPException, ValueError) as error:
            cause = error.reason if isinstance(error, URLError) else error
            if isinstance(cause, TimeoutError):
                seconds = self._server.timeout
                self._give_up(f"it did not answer within {seconds:g} s (see --llm-timeout)")
            elif isinstance(cause, ConnectionResetError | HTTPException):
                return Response(HTTPStatus.BAD_GATEWAY, "the connection was broken off", None)
            else:
                said = getattr(cause, "strerror", None) or type(cause).__name__
                self._give_up(f"it cannot be reached ({said})")
            return None

    def _will_retry(self, response: Response, tries: int) -> bool:
        """Has every thread wait, if the failure is one that may pass soon."""
        status, wait = response.status, response.retry_after
        may_pass = status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.REQUEST_TIMEOUT)
        wait = _FIRST_WAIT_SECONDS * 2 ** (tries - 1) if wait is None else wait
        if not (may_pass or status >= 500) or tries >= _TRIES or wait > _LONGEST_WAIT_SECONDS:
            return False
        with self._lock:
            self._quiet_until = max(self._quiet_until, time.monotonic() + wait)
        return True

    def _give_up(self, reason: str) -> None:
        self.failure = self.failure or reason

    def _explained(self, response: Response) -> str:
        status = response.status
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            # Its own words are left out, since some servers quote a part of the key.
            what = "refused the key" if self._server.key else "wants a key"
            return f"it {what} (HTTP {status}; see CODEATTN_LLM_KEY)"
        if status == HTTPStatus.TOO_MANY_REQUESTS:
            return f"its rate limit was reached (HTTP {status})"
        if 300 <= status < 400:
            return f"it redirects (HTTP {status}), which is never followed; give the final address"
        said = " ".join(_error_message(response.body).split())
        said = said.replace(self._server.key, HIDDEN) if self._server.key else said
        hint = "; check the address and the model's name" * (status == HTTPStatus.NOT_FOUND)
        return f"it failed (HTTP {status}: {said[:_LONGEST_QUOTE]}){hint}"

    def _content(self, body: str) -> str:
        try:
            choice = json.loads(body)["choices"][0]
            content, is_cut = choice["message"]["content"], choice.get("finish_reason") == "length"
            if isinstance(content, list):
                content = "".join(piece.get("text", "") for piece in content)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise NoReplyError("the response is not a chat completion") from None
        if is_cut:
            raise NoReplyError("the reply was cut off")
        if not isinstance(content, str) or not content.strip():
            raise NoReplyError("the reply is empty")
        # Some servers want any key at all, and are given a short word that a comment may have too.
        if len(self._server.key) > len("no-key-required") and self._server.key in content:
            raise NoReplyError("the reply holds the key")
        return content


def _refused_feature(response: Response, refused: frozenset[str]) -> str | None:
    """Names what to leave out of the next try, if the server may object to the request's form."""
    is_bad_request = response.status in _BAD_REQUEST
    if is_bad_request:
        for name in (*_OPTIONS, _SYSTEM_ROLE):
            if name not in refused and name in _error_message(response.body).lower():
                return name
    fails_on_format = response.status >= 500 and _ABOUT_FORMAT.search(response.body)
    if (is_bad_request and not _is_too_long(response)) or fails_on_format:
        return next((name for name in _FORMATS if name not in refused), None)
    return None


def _is_too_long(response: Response) -> bool:
    is_told = response.status in _BAD_REQUEST and _TOO_LONG.search(response.body)
    return bool(is_told) or response.status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE


def _error_message(body: str) -> str:
    """Servers put it under `error.message`, `error`, `message` or `detail`."""
    try:
        said = json.loads(body)
    except (ValueError, RecursionError):
        return body
    for key in ("error", "message", "detail"):
        said = said.get(key, said) if isinstance(said, dict) else said
    return str(said)
