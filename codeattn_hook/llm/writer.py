"""Declarations in, checked suggestions out, and one line on how it went."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from codeattn_hook.findings import Suggestion
from codeattn_hook.java.records import Declaration, JavaFile
from codeattn_hook.llm import checks
from codeattn_hook.llm.asking import Asker
from codeattn_hook.llm.cache import Answer, Cache
from codeattn_hook.llm.linting import rules_broken
from codeattn_hook.llm.merging import merged, with_type_parameters
from codeattn_hook.llm.prompt import Prompt, prompt_for
from codeattn_hook.llm.reading_test import CLAIMS, READING_TEST, passes, right_answers
from codeattn_hook.llm.reply import MalformedError, read_reply
from codeattn_hook.llm.server import Server
from codeattn_hook.project.project import Project
from codeattn_hook.report.base import counted, printable
from codeattn_hook.writing.own_words import with_own_words
from codeattn_hook.writing.weighing import Weighing


@dataclass(eq=False)
class Wanted:
    """A declaration that the large model may be asked about."""

    weighing: Weighing
    project: Project
    own: Suggestion
    """What Code Attention wrote."""

    @property
    def declaration(self) -> Declaration:
        return self.weighing.evidence.declaration


class LargeModel:
    """One run's dealings with one model. A run that has one keeps to a single process."""

    def __init__(self, server: Server, cache: Cache, *, insert: str, asks_for_all: bool) -> None:
        self.server, self.asks_for_all, self._insert = server, asks_for_all, insert
        self._asker = Asker(server, cache)
        self._right_answers: int | None = None
        self._asked = self._from_cache = 0
        self._dropped: Counter[str] = Counter()

    @property
    def is_trusted(self) -> bool:
        """Whether its comments may be inserted. The first call may give it the reading test."""
        if self._insert != "tested":
            return self._insert == "always"
        if self._right_answers is None:
            [answer] = self._asker.answers([READING_TEST])
            self._right_answers = right_answers(answer.reply) if answer else -1
        return passes(self._right_answers)

    def write(self, wanted: Sequence[Wanted]) -> dict[Declaration, Suggestion]:
        """Returns a suggestion for each declaration whose reply passes every check."""
        # The reading test goes first, so that a server that is down or wrong is sent no code.
        held_back = "" if not wanted or self.is_trusted else self._distrust()
        prompts = [
            prompt_for(one.weighing.evidence, one.weighing.statements, one.project)
            for one in wanted
        ]
        hits = self._asker.from_cache
        answers = self._asker.answers([prompt.question for prompt in prompts])
        self._asked += len(wanted)
        self._from_cache += self._asker.from_cache - hits
        by_file: dict[JavaFile, list[tuple[Wanted, Prompt, Answer]]] = defaultdict(list)
        for one, prompt, answer in zip(wanted, prompts, answers, strict=True):
            if answer is not None:
                by_file[one.declaration.file].append((one, prompt, answer))
        suggestions: dict[Declaration, Suggestion] = {}
        for file, answered in by_file.items():
            suggestions |= self._checked(file, answered, held_back)
        return suggestions

    def _checked(
        self, file: JavaFile, answered: list[tuple[Wanted, Prompt, Answer]], held_back: str
    ) -> dict[Declaration, Suggestion]:
        drafts = {
            one.declaration: draft
            for one, prompt, answer in answered
            if (draft := self._read(one, prompt, answer))
        }
        comments = {declaration: draft.comment for declaration, draft in drafts.items()}
        broken = rules_broken(file, comments, answered[0][0].project) if comments else {}
        suggestions = {}
        for one, prompt, answer in answered:
            declaration = one.declaration
            if declaration in broken:
                answer.objection = f"it breaks {broken[declaration]}"
            if answer.objection or answer.doubt:
                self._asker.cache.put(prompt.question, answer)
            if answer.objection:
                self._dropped[answer.objection] += 1
                continue
            draft = _as_draft(drafts[declaration], held_back or answer.doubt)
            suggestions[declaration] = with_own_words(draft, declaration, one.weighing.names)
        return suggestions

    def _read(self, wanted: Wanted, prompt: Prompt, answer: Answer) -> Suggestion | None:
        """Makes a comment of the reply, and notes in the answer what is held against it."""
        declaration, project = wanted.declaration, wanted.project
        try:
            reply = with_type_parameters(read_reply(answer.reply), declaration)
        except MalformedError:
            answer.objection = "it is malformed"
            return None
        answer.objection = answer.objection or checks.objection(reply, declaration, prompt, project)
        if answer.objection:
            return None
        answer.doubt = answer.doubt or checks.doubt(reply, prompt)
        return merged(reply, wanted.own, wanted.weighing, prompt, project, self.server.label)

    def _distrust(self) -> str:
        is_told = self._insert == "never"
        return "--llm-insert is never" if is_told else "the model failed the reading test"

    def outcome(self) -> str:
        """Returns one line that names the host and says what came of asking, if it was asked."""
        return printable(self._outcome())

    def _outcome(self) -> str:
        label, right = self.server.label, self._right_answers
        if failure := self._asker.client.failure:
            return f"Gave up on {label}: {failure}. Code Attention wrote the rest."
        said = []
        if self._asked:
            cached = f" ({self._from_cache:,} from the cache)" if self._from_cache else ""
            said.append(f"Asked {label} for {counted(self._asked, 'comment')}{cached}.")
        if lost := self._dropped + self._asker.failures:
            reasons = "; ".join(f"{reason} ({count:,})" for reason, count in lost.most_common(3))
            said.append(f"Replies not used: {reasons}.")
        if right is not None and not passes(right):
            said.append(
                f"{'It' if self._asked else label} got {max(0, right)} of {len(CLAIMS)} in the "
                "reading test, so it writes only drafts (see --llm-insert)."
            )
        return " ".join(said)


def _as_draft(suggestion: Suggestion, doubt: str) -> Suggestion:
    """Returns the suggestion as it is if there is no doubt."""
    if not doubt:
        return suggestion
    doubts = {statement.part: doubt for statement in suggestion.statements}
    return replace(suggestion, confidence=0.0, doubts=doubts, weakness=doubt)
