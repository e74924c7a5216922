"""Hides the values that may be secrets, before code or comments are sent anywhere."""

import re
from collections.abc import Iterator

from codeattn_hook.english.wording.vocabulary import is_secret
from codeattn_hook.java.lexer import TOKEN, decode

HIDDEN = "<hidden>"
_SHORTEST_SECRET = 4
_FEWEST_NUMBERS_OF_A_KEY = 6
_SECRET_IN_TEXT = re.compile(
    # The password of an address, the value of a setting, a private key, and a random string.
    r"(?<=://)[^\s/@\"]{1,200}(?=@)"
    r"|(?i:password|passwd|pwd|passphrase|secret|token|api[_-]?key)"
    r"(?:=|: )(?P<value>[^\s\"&;]{4,})"
    r"|\b(?:Bearer|Basic) (?P<credential>(?=\S*[\d=])[\w+/=.-]{8,})"
    r"|-----BEGIN[^\"]*"
    r"|(?<![\w+/=-])(?=[\w+/=-]*?\d[A-Za-z]+\d)[\w+/=-]{16,}"
)


class Redaction:
    """Remembers what it has hidden in code, and hides the same values in the comments after."""

    def __init__(self) -> None:
        self._values: set[str] = set()

    def code(self, source: bytes, *about: str) -> str:
        """Returns code without its doc comments. `about` names what it belongs to."""
        pieces, at = list[str](), 0
        for statement in _statements(source):
            secrets = _secret_tokens(statement, about)
            for token in statement:
                pieces.append(decode(source[at : token.start()]))
                pieces.append(self._shown(decode(token[0]), is_hidden=token in secrets))
                at = token.end()
        return "".join(pieces)

    def text(self, text: str) -> str:
        for value in sorted(self._values, key=lambda value: (-len(value), value)):
            if not value.isalpha():  # A plain word is no secret in a sentence.
                text = text.replace(value, HIDDEN)
        return without_secrets(text)

    def _shown(self, token: str, *, is_hidden: bool) -> str:
        if is_hidden:
            if len(value := token.strip("\"'")) >= _SHORTEST_SECRET:
                self._values.add(value)
            return f'"{HIDDEN}"' if token[0] == '"' else HIDDEN
        if token.startswith(("/**", "///")):
            return ""
        return self.text(token) if token.startswith(('"', "//", "/*")) else token


def without_secrets(text: str) -> str:
    """Hides whatever has the form of a secret, wherever it stands."""

    def hide(match: re.Match[str]) -> str:
        value = match["value"] or match["credential"] or match[0]
        return match[0].removesuffix(value) + HIDDEN

    return _SECRET_IN_TEXT.sub(hide, text)


def _statements(source: bytes) -> Iterator[list[re.Match[bytes]]]:
    """Splits tokens at each semicolon and block. The braces of an array do not split them."""
    statement: list[re.Match[bytes]] = []
    for token in TOKEN.finditer(source):
        follows_header = bool(statement) and statement[-1][0] not in (b"=", b"]", b",", b"{")
        statement.append(token)
        if token[0] == b";" or (token[0] == b"{" and follows_header):
            yield statement
            statement = []
    yield statement


def _secret_tokens(
    statement: list[re.Match[bytes]], about: tuple[str, ...]
) -> list[re.Match[bytes]]:
    """Returns the literals of a statement in which something is named like a secret."""
    tokens = [token for token in statement if token[1]]
    words = [decode(token[0]) for token in tokens if token[0] != b"private"]
    names = (word for word in words if " " not in word)
    if "throw" in words or not is_secret(*about, *names):
        return []
    texts = [token for token in tokens if token[0][:1] == b'"' and token[0] != b'""']
    numbers = [token for token in tokens if token[0][:1].isdigit() or token[0][:1] == b"'"]
    if len(numbers) < _FEWEST_NUMBERS_OF_A_KEY:
        numbers = [
            token for token in numbers if len(token[0].removeprefix(b"0x")) >= _SHORTEST_SECRET
        ]
    return texts + numbers
