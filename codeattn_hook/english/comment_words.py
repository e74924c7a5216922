"""Words that show what sort of comment a person wrote, and what a parameter's name stands for."""

from codeattn_hook.english.abbreviations import spelt_out
from codeattn_hook.english.words import ARTICLES, LINKING_WORDS

REMINDERS = frozenset({"todo", "fixme", "xxx", "tbd"})
WORDS_FOR_DOCUMENTING = frozenset(
    "doc docs javadoc javadocs document documentation comment comments describe description "
    "docme documentme undocumented".split()
)
PLACEHOLDER_FILLER = ARTICLES | frozenset(
    "add write insert put fill complete finish missing needs need needed please me this here in "
    "it of for some proper later auto generated stub method constructor class type field s".split()
)
"""What surrounds the words above in a placeholder such as "TODO: add a description here"."""
STOCK_PLACEHOLDERS = frozenset(
    {
        "document me",
        "documentme",
        "docme",
        "undocumented",
        "javadoc",
        "missing javadoc",
        "description here",
        "description of the method",
        "insert the method s description here",
        "insert the type s description here",
    }
)
"""Placeholders that editors write, and that hold no reminder such as "TODO"."""

ASIDE_WORDS = REMINDERS | frozenset(
    "hack workaround unchecked rawtypes suppress suppressed noinspection".split()
)
"""Words of a note to other maintainers, which tells a caller nothing."""
GROUP_WORDS = frozenset(
    "following these below section methods routines classes constants fields variables".split()
)
"""Words with which a heading speaks of several declarations."""
LICENCE_WORDS = frozenset({"copyright", "license", "licence", "licensed", "spdx"})

DETERMINERS = ARTICLES | frozenset("this that its their each any no given specified new".split())
PHRASE_ENDS = (
    ARTICLES
    | LINKING_WORDS
    | frozenset(
        "that which whose whether when where how into is are used being containing holding "
        "giving representing describing per than".split()
    )
)
"""Words before which a noun phrase is over, as "of" ends "the size of the file"."""

_SHORT_NAMES = {
    short: full
    for full, shorts in {
        "address": "addr",
        "argument": "arg",
        "arguments": "args",
        "attribute": "attr",
        "buffer": "buf",
        "command": "cmd",
        "configuration": "cfg conf config",
        "connection": "conn",
        "context": "ctx",
        "count": "cnt",
        "directory": "dir",
        "element": "elem",
        "event": "evt",
        "expression": "expr",
        "format": "fmt",
        "image": "img",
        "index": "idx",
        "length": "len",
        "message": "msg",
        "number": "num",
        "object": "obj",
        "parameter": "param",
        "parameters": "params",
        "password": "pwd passwd",
        "position": "pos",
        "request": "req",
        "response": "resp",
        "string": "str",
        "text": "txt",
        "value": "val",
    }.items()
    for short in shorts.split()
}
_SYNONYMS = {"number": "count"}


def is_short_name(word: str) -> bool:
    """Returns whether the word is one that only code uses, such as `msg` or `idx`."""
    return word in _SHORT_NAMES


def meaning(word: str) -> str:
    """Returns one word for all the ways to write it in a name: `num` and `count` give `count`."""
    full = _SHORT_NAMES.get(word) or spelt_out(word)
    return _SYNONYMS.get(full, full)
