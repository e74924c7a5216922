"""Tells test code and generated code from code that people wrote to be used."""

import re

from codeattn_hook.java.records import JavaFile, Method

_TEST_FOLDER = re.compile(
    r"(?:^|/)(?:src/(?:it|test[A-Z-][\w-]*|\w+Tests?|\w+-tests?)|tests?|javatests|androidTest)/"
)
_TEST_ANNOTATIONS = frozenset(
    {"Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "Theory"}
    | {when + what for when in ("Before", "After") for what in ("Each", "All", "Class", "Method")}
)
_GENERATED_HEADER = re.compile(
    rb"(?im)@generated\b|\bdo not (?:edit|modify) (?:this file|by hand|manually)|(?-i:DO NOT EDIT)"
    rb"|\bthis (?:source )?(?:file|code|class|source) (?:is|was|has been) (?:\w+[- ]?)?generated\b"
    # A line that opens a comment or a sentence, not one that continues "... that are".
    rb"|^[ \t]*(?:/[/*]|\*(?=[ \t]*(?-i:[A-Z])))[ \t*#!<>-]*(?:"
    rb"(?:(?:source )?code )?generated (?:by|from|with|code|file|source)\b"
    rb"|auto(?:matically)?[- ]?generated\b(?! (?:method|constructor|catch)))"
)


def in_test_folder(path: str, package: str = "") -> bool:
    """Takes a path within its project. A package such as `org.acme.test` is no test folder."""
    folder = path.rpartition("/")[0] + "/"
    if "." in package:
        folder = folder.removesuffix(package.replace(".", "/") + "/")
    return bool(_TEST_FOLDER.search(folder.partition("src/main/")[0]))


def has_test_annotation(method: Method, file: JavaFile) -> bool:
    annotations = method.modifiers.annotations
    if not annotations.isdisjoint(("Before", "After")):  # AspectJ uses these names too.
        return any(name.startswith("org.junit") for name in file.imports)
    return not _TEST_ANNOTATIONS.isdisjoint(annotations)


def has_generated_header(file: JavaFile) -> bool:
    return bool(_GENERATED_HEADER.search(file.header[:8000]))


def has_generated_annotation(method: Method) -> bool:
    return "Generated" in method.modifiers.annotations | method.owner.modifiers.annotations
