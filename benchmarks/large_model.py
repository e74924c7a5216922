"""Measures `--llm` on real methods: records prompts, and replays answers through a mock server.

    python -m benchmarks.large_model record FOLDER REPO... [--rows N]
    python -m benchmarks.large_model answer FOLDER NAME URL MODEL [--rows N]
    python -m benchmarks.large_model sheet FOLDER NAME...

`record` takes the comment off documented methods, half of them in a file with no other comment,
and writes the prompts to prompts.md. A writer's answers go in NAME.answers.jsonl, one
`{"id": ..., "reply": ...}` a line, which `answer` fills from a real server. `sheet` replays each
writer's answers, and writes sheet.md for blind grading and key.json. The folder holds mined text,
and belongs in no repository.
"""

import argparse
import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import chain, islice, zip_longest
from multiprocessing.pool import ThreadPool
from pathlib import Path

from benchmarks.chat_mock import ChatMock, Raw, Received, completion
from codeattn_hook.check import check_batch
from codeattn_hook.errors import UserError
from codeattn_hook.findings import OWN_WRITER, Edit, Finding
from codeattn_hook.fix.place import splice
from codeattn_hook.java.accessors import accessed_field
from codeattn_hook.java.reader import read_java
from codeattn_hook.java.records import Method, Visibility
from codeattn_hook.job import Job
from codeattn_hook.llm.cache import Cache
from codeattn_hook.llm.client import Client, NoReplyError, Question
from codeattn_hook.llm.prompt import INSTRUCTIONS, SCHEMA
from codeattn_hook.llm.reading_test import READING_TEST, passes, right_answers
from codeattn_hook.llm.server import Server
from codeattn_hook.llm.writer import LargeModel
from codeattn_hook.project.project import forget_projects
from codeattn_hook.project.version import Version
from codeattn_hook.scope.target import Target
from codeattn_hook.settings import Settings

_TEST = "test"
"""The id of the reading test among the prompts and answers."""
_LONGEST_CODE, _LONGEST_COMMENT = 1600, 900


@dataclass
class Case:
    repository: str
    path: str
    key: str
    is_cold: bool
    prompt: str = ""

    def method(self) -> Method:
        file = read_java(Path(self.path).read_bytes())
        return next(one for one in file.methods if one.key == self.key)

    def run(self, mock: ChatMock, least: float | None = None) -> tuple[Finding | None, str]:
        """Checks the method without its comment. Returns the finding and the run's last line."""
        method = self.method()
        stripped = method.file.declarations if self.is_cold else [method]
        cuts = [Edit(*one.doc.span, b"") for one in stripped if one.doc]
        source = splice(method.file.source, cuts)
        twin = next(one for one in read_java(source).methods if one.key == self.key)
        settings = Settings(Path(self.repository), rules=("missing-javadoc",), min_confidence=least)
        only = frozenset([twin.name_start])
        target = Target(self.path, settings, Version(self.repository), source, only=only)
        server = Server(f"{mock.url}/chat/completions", "replay")
        llm = LargeModel(server, Cache(server, None), insert="always", asks_for_all=False)
        forget_projects()
        [result] = check_batch([target], Job(use_baseline=False, llm=llm))
        return next(iter(result.findings), None), llm.outcome()


def _cases(repository: Path) -> Iterator[Case]:
    """Yields one documented method of each file, leaving out private ones and plain accessors."""
    rng = random.Random(repository.name)
    paths = sorted(one for one in repository.rglob("*.java") if "test" not in str(one).lower())
    for path in rng.sample(paths, len(paths)):
        try:
            methods = read_java(path.read_bytes()).methods
        except UserError:
            continue
        usable = [
            one
            for one in methods
            if one.doc
            and len(one.doc.description.split()) >= 3
            and one.visibility >= Visibility.PROTECTED
            and not accessed_field(one)
        ]
        if usable:
            yield Case(str(repository), str(path), rng.choice(usable).key, is_cold=False)


def record(folder: Path, repositories: list[Path], rows: int) -> None:
    in_turn = zip_longest(*(_cases(one.resolve()) for one in repositories))
    cases, found = list[Case](), 0
    with ChatMock(lambda _: "") as mock:
        for case in filter(None, chain.from_iterable(in_turn)):
            case.is_cold = len(cases) % 2 == 0
            mock.requests.clear()
            found += case.run(mock)[0] is not None
            if mock.requests:
                case.prompt = mock.requests[0].prompt
                cases.append(case)
            if len(cases) == rows:
                break
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "cases.json").write_text(json.dumps(list(map(asdict, cases))))
    test = f"======== {_TEST}\n{READING_TEST.instructions}\n{READING_TEST.text}"
    prompts = (f"======== {number}\n{case.prompt}" for number, case in enumerate(cases))
    text = "\n".join([test, f"======== instructions\n{INSTRUCTIONS}", *prompts, ""])
    (folder / "prompts.md").write_text(text, errors="replace")
    print(f"The large model was asked about {len(cases)} of {found} methods.")


def _recorded(folder: Path) -> list[Case]:
    return [Case(**one) for one in json.loads((folder / "cases.json").read_text())]


def _answers(folder: Path, name: str) -> dict[int | str, str | None]:
    """A reply of None stands for one that was cut off."""
    path = folder / f"{name}.answers.jsonl"
    lines = map(json.loads, path.read_text().splitlines() if path.exists() else [])
    return {
        one["id"]: json.dumps(one["reply"]) if isinstance(one["reply"], dict) else one["reply"]
        for one in lines
    }


def answer(folder: Path, name: str, client: Client, *, rows: int, at_once: int) -> None:
    """Goes on from the answers that are there already."""
    questions = (Question(INSTRUCTIONS, case.prompt, SCHEMA, "") for case in _recorded(folder))
    numbered = [(_TEST, READING_TEST), *islice(enumerate(questions), rows)]
    done = _answers(folder, name)

    def ask(row: tuple[object, Question]) -> dict[str, object]:
        try:
            return {"id": row[0], "reply": client.ask(row[1])}
        except NoReplyError:
            if client.failure:
                raise
            return {"id": row[0], "reply": None}

    with ThreadPool(at_once) as pool:
        for line in pool.imap_unordered(ask, [row for row in numbered if row[0] not in done]):
            with (folder / f"{name}.answers.jsonl").open("a") as file:
                print(json.dumps(line), file=file)


def _replay(folder: Path, name: str) -> Iterator[tuple[Case, str, dict[str, object]]]:
    """Yields each case with the comment that the reply led to, and what became of it."""
    cases, answers = _recorded(folder), _answers(folder, name)
    right = right_answers(answers.pop(_TEST) or "")
    print(f"{name}: {right} right in the reading test")
    for number, reply in answers.items():

        def replay(_: Received, reply: str | None = reply) -> Raw:
            return completion(reply, "length" if reply is None else "stop")

        case = cases[int(number)]
        with ChatMock(replay) as mock:
            finding, outcome = case.run(mock)
            assert finding is not None
            objection = outcome.partition("not used: ")[2]
            is_theirs = finding.writer != OWN_WRITER
            checked = "dropped" if objection else "draft"
            checked = "inserted" if is_theirs and finding.selected else checked
            if not (objection or is_theirs):
                # A draft gives way to a comment that Code Attention inserts, but is graded too.
                finding = case.run(mock, least=0)[0] or finding
        facts: dict[str, object] = {
            "writer": name,
            "prompt": number,
            "cold": case.is_cold,
            "fate": "draft" if checked == "inserted" and not passes(right) else checked,
            "fate_if_trusted": checked,
            "reason": objection or finding.draft_reason,
            "candidate_by": name if finding.writer != OWN_WRITER else OWN_WRITER,
        }
        yield case, finding.javadoc or "", facts


def sheet(folder: Path, names: list[str]) -> None:
    """Where a reply is dropped, the row shows what the user gets: Code Attention's comment."""
    rows = [row for name in names for row in _replay(folder, name)]
    random.Random(0).shuffle(rows)

    def short(source: bytes, limit: int) -> str:
        return re.sub(r"(?m)^[ \t]+", " ", source.decode(errors="replace"))[:limit]

    with (folder / "sheet.md").open("w") as file:
        for number, (case, javadoc, _) in enumerate(rows):
            method = case.method()
            assert method.doc is not None
            file.write(
                f"## {number}  class {method.owner.name}  {case.path}\n"
                f"CODE\n{short(method.file.source[method.start : method.end], _LONGEST_CODE)}\n"
                f"AUTHOR\n{short(method.doc.raw, _LONGEST_COMMENT)}\nCANDIDATE\n{javadoc}\n\n"
            )
    key = [{"id": number, **facts} for number, (_, _, facts) in enumerate(rows)]
    (folder / "key.json").write_text(json.dumps(key, indent=1))
    fates = Counter(f"{one['writer']}: {one['fate']}" for one in key)
    print(*(f"{fate}: {count}" for fate, count in sorted(fates.items())), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("step", choices=("record", "answer", "sheet"))
    parser.add_argument("folder", type=Path)
    parser.add_argument("rest", nargs="+")
    parser.add_argument("--rows", type=int, default=120)
    parser.add_argument("--reply-tokens", type=int, default=2048, help="lower it for a slow server")
    parser.add_argument("--at-once", type=int, default=4, help="the number of requests at a time")
    given = parser.parse_args()
    if given.step == "record":
        record(given.folder, list(map(Path, given.rest)), given.rows)
    elif given.step == "answer":
        name, url, model = given.rest
        client = Client(Server(f"{url}/chat/completions", model, timeout=3600), given.reply_tokens)
        answer(given.folder, name, client, rows=given.rows, at_once=given.at_once)
    else:
        sheet(given.folder, given.rest)


if __name__ == "__main__":
    main()
