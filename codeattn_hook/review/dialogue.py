"""Goes through the findings that have a fix, one question at a time."""

from collections.abc import Sequence
from contextlib import suppress

from codeattn_hook.errors import UserError
from codeattn_hook.findings import Candidate, FileResult, Placement
from codeattn_hook.fix.place import insertion, splice, unindented
from codeattn_hook.report.text import code_lines
from codeattn_hook.review.decisions import Decision, Decisions, Item
from codeattn_hook.review.editor import edit_comment, is_doc_comment
from codeattn_hook.review.screen import Screen
from codeattn_hook.scope.target import Target


class _QuitError(Exception):
    """The reviewer has ended the review."""


def review(checked: Sequence[tuple[Target, FileResult]]) -> None:
    """Saves what is accepted as it goes, and notes it in the results."""
    decisions, screen = Decisions(checked), Screen()
    with suppress(_QuitError, KeyboardInterrupt, EOFError):
        while item := decisions.next_item():
            _Question(item, decisions, screen).settle()
    decisions.record()


class _Question:
    def __init__(self, item: Item, decisions: Decisions, screen: Screen) -> None:
        assert item.finding.choices is not None
        self._item, self._decisions, self._screen = item, decisions, screen
        self._finding, self._choices = item.finding, item.finding.choices
        first = Candidate(self._finding.javadoc or "", self._finding.edits)
        self._candidates, self._shown = [first, *self._choices.others], 0
        self._unfinished_edit = ""

    def settle(self) -> None:
        """Asks until a decision is made or taken back."""
        items = self._decisions.items
        progress = f"{items.index(self._item) + 1}/{len(items)}"
        self._screen.heading(progress, self._item.result.path, self._finding)
        self._show()
        while True:
            action = self._screen.ask(self._actions())
            try:
                if action and self._carry_out(action):
                    return
            except UserError as error:
                self._screen.say(f"{self._item.result.path}: {error}.", "red")
                if action in ("accept", "ignore") and str(error) not in self._item.result.errors:
                    self._item.result.errors.append(str(error))

    def _actions(self) -> list[str]:
        offered = {
            "accept": True,
            "edit": self._choices.rewrite is not None,
            "next candidate": len(self._candidates) > 1,
            "ignore": True,
            "skip": True,
            "undo": bool(self._decisions.made),
            "quit": True,
        }
        return [action for action, is_offered in offered.items() if is_offered]

    def _carry_out(self, action: str) -> bool:
        """Returns whether the question is over."""
        item, decisions, shown = self._item, self._decisions, self._candidates[self._shown]
        match action:
            case "accept":
                decisions.add(Decision(item, shown.edits, shown.javadoc))
            case "edit":
                return self._edit()
            case "next candidate":
                self._shown = (self._shown + 1) % len(self._candidates)
                self._show()
                return False
            case "ignore":
                self._ignore()
            case "skip":
                decisions.add(Decision(item))
            case "undo":
                decisions.undo()
            case _:
                raise _QuitError
        return True

    def _show(self) -> None:
        javadoc = self._candidates[self._shown].javadoc
        self._screen.candidate(self._finding, javadoc, self._shown + 1, len(self._candidates))

    def _ignore(self) -> None:
        """The directive covers the rule's later findings on the declaration and on its members."""
        own, items = self._finding, self._decisions.items
        covered = [
            other
            for other in items[items.index(self._item) + 1 :]
            if other.result is self._item.result
            and other.finding.rule == own.rule
            and f"{other.finding.key}#".startswith((f"{own.key}#", f"{own.key}."))
        ]
        self._decisions.add(
            Decision(self._item, [self._choices.ignore], also_settles=covered, ignores=True)
        )
        if any(other.finding.key != own.key for other in covered):
            self._screen.say(f"That also turns {own.rule} off for the members of {own.name}.", "")

    def _edit(self) -> bool:
        """Edits the whole comment, with all the fixes to it that have not been skipped."""
        place, shown = self._choices.rewrite, self._candidates[self._shown]
        assert place is not None
        others = [] if self._finding.placement else self._others_in_comment(place)
        text = shown.javadoc
        if others:
            edits = [*shown.edits, *(e for one in others for e in self._decisions.edits_of(one))]
            comment = self._item.result.original[place.start : place.end]
            text = unindented(splice(comment, edits, place.start), place.indent)
        text = edit_comment(self._unfinished_edit or text, code_lines(self._finding))
        self._unfinished_edit = text  # It is offered again if it cannot be used or saved.
        if not is_doc_comment(text):
            problem = "That is not one doc comment without \\u escapes; press e to edit it again."
            self._screen.say(problem, "red")
            return False
        spacing = shown.edits[1:] if self._finding.placement else []
        self._decisions.add(Decision(self._item, [insertion(place, text), *spacing], text, others))
        return True

    def _others_in_comment(self, place: Placement) -> list[Item]:
        return [
            other
            for other in self._decisions.items
            if other is not self._item
            and other.result is self._item.result
            and other.finding.choices is not None
            and other.finding.choices.rewrite == place
            and self._decisions.is_wanted(other)
        ]
