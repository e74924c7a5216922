"""Gets answers from the cache, and from the server a few at a time."""

import sys
from collections import Counter
from collections.abc import Sequence
from multiprocessing.pool import ThreadPool

from codeattn_hook.llm.cache import Answer, Cache
from codeattn_hook.llm.client import Client, NoReplyError, Question
from codeattn_hook.llm.server import Server
from codeattn_hook.report.base import printable

REQUESTS_AT_ONCE = 4


class Asker:
    def __init__(self, server: Server, cache: Cache) -> None:
        self.client, self.cache, self._server = Client(server), cache, server
        self.failures: Counter[str] = Counter()
        """Why questions went unanswered."""
        self.from_cache = 0

    def answers(self, questions: Sequence[Question]) -> list[Answer | None]:
        found = [self.cache.get(question) for question in questions]
        waiting = [number for number, answer in enumerate(found) if answer is None]
        self.from_cache += len(found) - len(waiting)
        total, done = len(waiting), 0
        try:
            while waiting:
                # The first request goes alone, to learn whether the server is there at all.
                count = len(waiting) if self.client.has_answered or self.client.failure else 1
                some, waiting = waiting[:count], waiting[count:]
                self._show_progress(done, total)
                # Unlike an executor's threads, a pool's do not hold up the exit after Ctrl-C.
                with ThreadPool(min(REQUESTS_AT_ONCE, count)) as pool:
                    outcomes = pool.imap(self._ask, [questions[number] for number in some])
                    for number, outcome in zip(some, outcomes, strict=True):
                        if isinstance(outcome, Answer):
                            found[number] = outcome
                        else:
                            self.failures[str(outcome)] += 1
                        self._show_progress(done := done + 1, total)
        finally:
            if total and sys.stderr.isatty():
                print("\r\x1b[K", end="", file=sys.stderr, flush=True)
        return found

    def _ask(self, question: Question) -> Answer | NoReplyError:
        try:
            answer = Answer(self.client.ask(question))
        except NoReplyError as error:
            return error
        self.cache.put(question, answer)
        return answer

    def _show_progress(self, done: int, total: int) -> None:
        if sys.stderr.isatty():
            line = printable(f"Asking {self._server.label}: {done} of {total}")
            print(f"\r\x1b[K{line}", end="", file=sys.stderr, flush=True)
