"""Compiles and runs generated classes, and compares each fact with what happened."""

import subprocess
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from codeattn_hook.english.wording import statements_for
from codeattn_hook.facts import expressions as x
from codeattn_hook.facts import records
from codeattn_hook.facts.reader import read_facts
from codeattn_hook.java.reader import read_java
from codeattn_hook.project.project import Project
from fuzzing.grammar import java_class
from fuzzing.meaning import NoValueError, entries, holds, value_of

CLASS_SIZE, INPUTS = 50, 32
QUICK_START = "-XX:TieredStopAtLevel=1"
_FROM_THE_RUNTIME = (
    "NullPointerException",
    "ArithmeticException",
    "ArrayIndexOutOfBoundsException",
    "IndexOutOfBoundsException",
)


class Outcome(NamedTuple):
    result: str
    """`!` and the exception's name, or the result, with `'` before a string."""
    marks: str
    count: str
    """The field `count` afterwards, or the variable that a `NullPointerException` blames."""

    @property
    def threw(self):
        return self.result.startswith("!")


@dataclass
class Tally:
    methods: int = 0
    checked: Counter = field(default_factory=Counter)
    """By kind, the facts that some call put to the test."""
    false_facts: list = field(default_factory=list)


def run_classes(folder, seeds):
    """Returns the inputs, each class's source, and each method's outcomes for those inputs."""
    sources = {f"C{seed}": java_class(f"C{seed}", seed, CLASS_SIZE) for seed in seeds}
    inputs = entries(seeds[0], INPUTS)
    for name, source in sources.items():
        (folder / f"{name}.java").write_text(source)
    (folder / "inputs").write_text("".join("\t".join(map(str, one)) + "\n" for one in inputs))
    files = [Path(__file__).with_name("Harness.java"), *(f"{name}.java" for name in sources)]
    _run(folder, "javac", f"-J{QUICK_START}", "-g", "-proc:none", "-d", ".", *files)
    options = (QUICK_START, "-XX:-OmitStackTraceInFastThrow", "-XX:MaxJavaStackTraceDepth=1")
    printed = _run(folder, "java", *options, "-cp", ".", "Harness", "inputs", *sources)
    rows = (line.split("\t") for line in printed.splitlines())
    outcomes = {name: [Outcome(*one.split("|")) for one in calls] for name, *calls in rows}
    return inputs, sources, outcomes


def _run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[:3000]
    return done.stdout


def judge(inputs, sources, outcomes, tally, read=read_facts):
    for name, source in sources.items():
        project = Project()
        for method in read_java(source.encode()).methods:
            calls = outcomes.get(f"{name}.{method.name}/{len(method.parameters)}")
            if calls is None:
                continue
            tally.methods += 1
            facts = read(method, project)
            statements_for(method, facts, project)
            for fact in facts:
                pairs = zip(inputs, calls, strict=True)
                verdicts = [_is_true(fact, facts, *pair) for pair in pairs]
                if False in verdicts:
                    place = verdicts.index(False)
                    code = source[method.start : method.end]
                    tally.false_facts.append(
                        f"{name}: {code}\n{fact}\n{inputs[place]}\n{calls[place]}"
                    )
                if any(verdict is not None for verdict in verdicts):
                    tally.checked[type(fact).__name__] += 1
    return tally


def _is_true(fact, facts, entry, outcome):
    """Returns None if this call says nothing about the fact."""
    if isinstance(fact, records.Throws):
        return _throws_truly(fact, facts, entry, outcome)
    if isinstance(fact, records.AlwaysThrows):
        is_excused = outcome.marks != "own" or outcome.result[1:] in _FROM_THE_RUNTIME
        return outcome.threw and (outcome.result[1:] == fact.type.simple_name or is_excused)
    if isinstance(fact, records.RejectsNull):
        return outcome.threw if getattr(entry, fact.parameter) is None else None
    if isinstance(fact, records.AcceptsNull):
        return _accepts_null_truly(fact, entry, outcome)
    if outcome.threw or not holds(getattr(fact, "condition", x.TRUE), entry):
        return None
    match fact:
        case records.ReturnsWhen() | records.AlwaysReturns():
            return _is_result(fact.value, entry, outcome)
        case records.ReturnsOnly():
            return any(_is_result(value, entry, outcome) for value in fact.values)
        case records.ReturnsArgument():
            return _is_result(x.Argument(fact.parameter), entry, outcome)
        case records.ReturnsThis():
            return outcome.result == "this"
        case records.NeverNull():
            return outcome.result != "null"
        case records.DoesNothing():
            return "idle" in outcome.marks
        case records.ReturnsNew():
            is_new = outcome.result not in ("this", "null") and "argument" not in outcome.marks
            return is_new and ("idle" in outcome.marks or not fact.changes_nothing)
        case records.Unmodifiable():
            return outcome.result == "null" or "unmodifiable" in outcome.marks
        case records.Copy(parameter=None):
            return outcome.result in ("null", "[]") or "copy" in outcome.marks
        case records.Substitutes() if (
            fact.declaration.name == "count" and "hooked" not in outcome.marks
        ):
            return outcome.count == str(value_of(fact.value, entry))
    return None


def _throws_truly(fact, facts, entry, outcome):
    is_this_one = outcome.result[1:] == fact.type.simple_name
    is_written = outcome.marks == "own" and outcome.result[1:] not in _FROM_THE_RUNTIME
    condition = holds(fact.condition, entry)
    if not condition:
        is_unexplained = fact.is_complete and is_this_one and is_written and condition is False
        return False if is_unexplained and not _other_guard_holds(fact, facts, entry) else None
    if not outcome.threw:
        return False
    # Another exception may come first, but only one that the facts allow for.
    others = [one for one in facts if isinstance(one, records.Throws)]
    is_foreseen = any(one.type.simple_name == outcome.result[1:] for one in others)
    return is_this_one or not is_written or is_foreseen or not fact.is_complete


def _other_guard_holds(fact, facts, entry):
    others = (one for one in facts if isinstance(one, records.Throws) and one is not fact)
    return any(holds(one.condition, entry) is not False for one in others)


def _accepts_null_truly(fact, entry, outcome):
    """Judges only `a` and `l`, since `s` may be given another null on the way."""
    if fact.parameter == "s" or getattr(entry, fact.parameter) is not None:
        return None
    return outcome.count != fact.parameter


def _is_result(value, entry, outcome):
    try:
        expected = value_of(value, entry)
    except NoValueError:
        return None
    if isinstance(expected, list):
        return (
            "argument" in outcome.marks if isinstance(value, x.Argument) else outcome.result == "[]"
        )
    shown = f"'{expected}" if isinstance(expected, str) else str(expected).lower()
    return outcome.result == ("null" if expected is None else shown)
