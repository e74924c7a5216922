"""Reads the comments and annotations with which an author turns rules off in place."""

import re
from bisect import bisect_left
from collections.abc import Collection

from codeattn_hook.java.lexer import TOKEN, decode
from codeattn_hook.java.records import Declaration, JavaFile
from codeattn_hook.lazy import lazy_pattern

_DIRECTIVE = lazy_pattern(rb"(?://|/\*)[ \t]*codeattn:[ \t]*ignore(-file)?(?![\w-])([^\r\n]*)")
_FOR_ALL_RULES = ("javadoc", "codeattn", "doclint", "doclint:all")
# Checkstyle ignores case, its own prefix and the ending "Check".
_FOR_MISSING_JAVADOC = lazy_pattern(
    r"doclint:missing|pmd(?:\.commentrequired)?|checkstyle:all"
    r"|(?:checkstyle:)?(?:missingjavadoc(?:method|type)|javadocvariable)(?:check)?"
)
_FOR_STALE_TAG = lazy_pattern(r"(?:checkstyle:)?javadoc(?:method|type)(?:check)?")


class Suppressions:
    """The rules that are turned off in one file, and for each declaration in it."""

    def __init__(self, file: JavaFile, rule_names: Collection[str]) -> None:
        self._file, self._rule_names = file, frozenset(rule_names)
        self._known: dict[Declaration, frozenset[str]] = {}
        self._directives: dict[int, frozenset[str]] = {}
        self.whole_file: frozenset[str] = frozenset()
        if b"codeattn:" in file.source:
            self._read_directives()
        self._starts = list(self._directives)

    def rules_off(self, declaration: Declaration | None) -> frozenset[str]:
        """Returns the rules that the declaration, a type around it or the file turns off."""
        if declaration is None:
            return self.whole_file
        if declaration not in self._known:
            own = self._by_comment(declaration) | self._by_annotation(declaration)
            self._known[declaration] = own | self.rules_off(declaration.owner)
        return self._known[declaration]

    def _read_directives(self) -> None:
        in_header = {comment.start for comment in self._file.header}
        for token in TOKEN.finditer(self._file.source):
            if directive := _DIRECTIVE.match(token[0]):
                # Words that name no rule are the author's reason, and leave all rules off.
                named = self._rule_names.intersection(re.findall(r"[\w-]+", decode(directive[2])))
                if not directive[1]:
                    self._directives[token.start()] = named or self._rule_names
                elif token.start() in in_header:
                    self.whole_file |= named or self._rule_names

    def _by_comment(self, declaration: Declaration) -> frozenset[str]:
        """Looks on lines of their own above the declaration, and on the lines of its header."""
        if not self._directives:
            return frozenset()
        lines = self._file.lines
        above = [start for start, _ in declaration.comments if lines.opens_line(start)]
        first = bisect_left(self._starts, declaration.start)
        last = bisect_left(self._starts, lines.next_start(declaration.header_end))
        # A header has a directive or two. The limit keeps a file of one long line linear.
        beside = self._starts[first : min(last, first + 8)]
        return frozenset().union(*(self._directives.get(start, ()) for start in above + beside))

    def _by_annotation(self, declaration: Declaration) -> frozenset[str]:
        annotation = declaration.modifiers.annotations.get("SuppressWarnings")
        if annotation is None:
            return frozenset()
        off = set[str]()
        for token in TOKEN.findall(self._file.source, *annotation.byte_range):
            name = decode(token).lower()[1:-1] if token.startswith(b'"') else ""
            if name in _FOR_ALL_RULES:
                return self._rule_names
            if _FOR_MISSING_JAVADOC.fullmatch(name):
                off.add("missing-javadoc")
                if name == "doclint:missing":
                    off.add("incomplete-javadoc")
            elif name == "doclint:reference":
                off |= {"stale-tag", "broken-link"}
            elif name in ("javadocreference", "invalidlink"):  # IntelliJ's and Error Prone's.
                off.add("broken-link")
            elif _FOR_STALE_TAG.fullmatch(name):
                off.add("stale-tag")
            elif name.startswith("codeattn:"):
                off.add(name.removeprefix("codeattn:"))
        return frozenset(off)
