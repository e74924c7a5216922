"""Which server is asked. Only the flags and the `CODEATTN_LLM_*` variables have a say."""

import ipaddress
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import SplitResult, urlsplit

from codeattn_hook.errors import UserError

DEFAULT_SECONDS, _MOST_SECONDS = 60.0, 3600
_ENDPOINT = "/chat/completions"


@dataclass(frozen=True)
class Server:
    url: str = field(repr=False)
    """The whole address of the chat endpoint."""
    model: str
    key: str = field(default="", repr=False)
    timeout: float = DEFAULT_SECONDS
    proxy: str = field(default="", repr=False)

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc

    @property
    def label(self) -> str:
        return f"{self.model} at {self.host}"


class NotAskedForError(Exception):
    """The address comes from the repository, and the person who runs the hook has not agreed."""


def choose_server(flags: Mapping[str, str | None], environment: Mapping[str, str]) -> Server:
    """Settles the server from the flags, and from the variables where a flag is not given."""

    def variable(name: str) -> str:
        return setting(name, {}, environment)

    url = flags.get("url")
    own_url = variable("url")
    # A hook's flags come from a file in the repository, so there the person's variable wins.
    in_hook = "PRE_COMMIT" in environment
    address = _address((own_url or url if in_hook else url or own_url) or "")
    if in_hook and not own_url and not _is_loopback(address):
        raise NotAskedForError(
            f"The hook's args name {address.netloc}, but no code was sent there. "
            "Set CODEATTN_LLM_URL to allow that."
        )
    model = setting("model", flags, environment)
    if not model:
        raise UserError("--llm needs a model; name it with --llm-model or CODEATTN_LLM_MODEL")
    is_key_for_another_host = bool(own_url) and _address(own_url)[:2] != address[:2]
    key = "" if is_key_for_another_host else variable("key")
    if not (key.isascii() and key.isprintable()):
        raise UserError("CODEATTN_LLM_KEY holds a character that no key has; set it again")
    path = (address.path.rstrip("/") or "/v1").removesuffix(_ENDPOINT) + _ENDPOINT
    endpoint = address._replace(path=path, fragment="").geturl()
    timeout = _seconds(setting("timeout", flags, environment))
    return Server(endpoint, model, key, timeout, variable("proxy"))


def setting(name: str, flags: Mapping[str, str | None], environment: Mapping[str, str]) -> str:
    """Returns the value of `--llm-NAME`, or else that of `CODEATTN_LLM_NAME`."""
    return (flags.get(name) or environment.get(f"CODEATTN_LLM_{name.upper()}", "")).strip()


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < (seconds := float(text or DEFAULT_SECONDS)) <= _MOST_SECONDS:
            return seconds
    raise UserError(f"--llm-timeout is {text!r}; give a number of seconds up to {_MOST_SECONDS}")


def _address(url: str) -> SplitResult:
    """The errors do not quote the address, as it may hold a password."""
    try:
        address = urlsplit(url)
        is_web = address.scheme in ("http", "https") and address.hostname and address.port != 0
    except ValueError:
        is_web = False
    if not (is_web and url.isascii() and url.isprintable() and " " not in url):
        raise UserError("the --llm address is not a URL; write it like http://localhost:11434/v1")
    if "@" in address.netloc:
        raise UserError("the --llm address holds a password; put that in CODEATTN_LLM_KEY")
    return address


def _is_loopback(address: SplitResult) -> bool:
    try:
        return ipaddress.ip_address(address.hostname or "").is_loopback
    except ValueError:
        return address.hostname == "localhost"
