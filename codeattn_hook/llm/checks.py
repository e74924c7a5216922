"""Holds a reply's phrases against the declaration, and against what the model was shown."""

import re

from codeattn_hook.english.abbreviations import UNITS
from codeattn_hook.english.fitness import unfitness
from codeattn_hook.english.java_words import JAVA_WORDS
from codeattn_hook.english.phrases import IDENTIFIER
from codeattn_hook.english.statements import SUMMARY, param_part
from codeattn_hook.english.words import split_name, stem, stems
from codeattn_hook.java.comments import DIRECTIVE
from codeattn_hook.java.lexer import decode, encode
from codeattn_hook.java.records import Declaration, Method, TypeDeclaration
from codeattn_hook.llm.prompt import Prompt
from codeattn_hook.llm.redaction import HIDDEN, without_secrets
from codeattn_hook.llm.reply import Reply
from codeattn_hook.project.project import Project

_LONGEST_PHRASE = 400
_CODE = re.compile(r"`([^`]*)`")
_CODE_SHAPED = re.compile(r"\b(?:[a-z]+[A-Z]|[A-Z][a-z]+[A-Z][a-z]|[A-Z]+_[A-Z])\w*|\b\w+(?=\(\))")
_NOT_PROSE = re.compile(r"(?i)(?<!\w)@\w|</?[a-z]+[ />]|&#?\w+;|/\*|\*/|\*\*|`")
_ADDRESS = re.compile(r"(?i)\b[a-z]+://\w|\bwww\.")
_NUMBER = re.compile(r"(?<![\w.-])\d+(?:\.\d+)?(?!\w)", re.ASCII)
_EVERYDAY_NUMBERS = (0, 1)


def parameter_parts(declaration: Declaration) -> list[str]:
    """Returns the parts of the `@param` tags that a declaration takes, in order."""
    if not isinstance(declaration, Method | TypeDeclaration):
        return []
    values = declaration.parameters if isinstance(declaration, Method) else declaration.components
    names = [*(f"<{name}>" for name in declaration.type_parameters), *(one.name for one in values)]
    return list(map(param_part, names))


def objection(reply: Reply, declaration: Declaration, prompt: Prompt, project: Project) -> str:
    """Returns why the reply has to be dropped, or an empty string."""
    parameters, shown = parameter_parts(declaration), prompt.question.text
    known = {*IDENTIFIER.findall(f"{shown} {decode(declaration.file.source)}"), *JAVA_WORDS}
    for part, phrase in reply.phrases.items():
        if part.startswith("param ") and part not in parameters:
            return "it describes a parameter that is not there"
        if fault := _fault_of_form(phrase):
            return fault
        names = [name for name in _names_in(phrase) if name.removesuffix("s") not in known]
        if any(name not in known and not project.find_type(name, declaration) for name in names):
            return "it names something that is not there"
    summary = reply.phrases[SUMMARY]
    if " " not in summary or unfitness(summary) == "placeholder":
        return "its summary does not describe the declaration"
    return ""


def doubt(reply: Reply, prompt: Prompt) -> str:
    """Returns why the reply is only a draft, or an empty string."""
    shown, said = prompt.question.text, " ".join(reply.phrases.values())
    numbers = [one for one in _NUMBER.findall(said) if float(one) not in _EVERYDAY_NUMBERS]
    digits = shown.replace("_", "")
    units = set(map(stem, UNITS.intersection(split_name(said))))
    doubts = {
        "the large model was not sure of it": not reply.is_sure,
        "the declaration is too long to be sent whole": prompt.is_cut,
        "the code does not show a number that it gives": any(one not in digits for one in numbers),
        "the code does not show a unit that it gives": not units <= stems(shown),
    }
    return next((reason for reason, applies in doubts.items() if applies), "")


def _fault_of_form(phrase: str) -> str:
    if len(phrase) > _LONGEST_PHRASE:
        return "it is too long"
    if _NOT_PROSE.search(_CODE.sub("code", phrase)) or _ADDRESS.search(phrase):
        return "it holds markup or an address"
    if HIDDEN in phrase or without_secrets(phrase) != phrase:
        return "it quotes what may be a secret"
    # Any word could come to stand at the start of a line, where other tools look for orders.
    if any(DIRECTIVE.match(encode(f"//{rest}")) for rest in _endings(phrase)):
        return "it holds an order to another tool"
    return ""


def _endings(phrase: str) -> list[str]:
    return [phrase[word.start() :] for word in re.finditer(r"[\w@]+", phrase)]


def _names_in(phrase: str) -> list[str]:
    """Returns the identifiers in code font, and the words that can only be identifiers."""
    code = " ".join(_CODE.findall(phrase))
    quoted = re.findall(r"(?<![\w$])[A-Za-z_$][\w$]+", code)
    return [*quoted, *_CODE_SHAPED.findall(_CODE.sub(" ", phrase))]
