"""What the reviewer has decided. Each decision is saved at once, and can be taken back."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from codeattn_hook.findings import Edit, FileResult, Finding
from codeattn_hook.fix.replace import replace_file
from codeattn_hook.fix.write import edited
from codeattn_hook.scope.target import Target


@dataclass(eq=False)
class Item:
    """One finding that is put to the reviewer."""

    path: str
    """Absolute."""
    result: FileResult
    finding: Finding


@dataclass
class Decision:
    item: Item
    edits: list[Edit] = field(default_factory=list)
    """Empty for a finding that was skipped."""
    javadoc: str | None = None
    """The comment that was accepted."""
    also_settles: list[Item] = field(default_factory=list)
    """The other findings that it makes needless, whose own edits are then left out."""
    ignores: bool = False


class Decisions:
    def __init__(self, checked: Sequence[tuple[Target, FileResult]]) -> None:
        self.items = [
            Item(target.path, result, finding)
            for target, result in checked
            for finding in result.findings
            if finding.edits and finding.choices
        ]
        self.made: list[Decision] = []
        self._on_disk: dict[str, bytes] = {}

    def next_item(self) -> Item | None:
        settled = {item for one in self.made for item in (one.item, *one.also_settles)}
        return next((item for item in self.items if item not in settled), None)

    def is_wanted(self, item: Item) -> bool:
        """Returns whether the item has been neither skipped nor ignored."""
        return not any(
            (one.ignores or not one.edits) and item in (one.item, *one.also_settles)
            for one in self.made
        )

    def edits_of(self, item: Item) -> list[Edit]:
        """Returns the edits that were accepted for an item, or else those of its first draft."""
        return next((one.edits for one in self.made if one.item is item), item.finding.edits)

    def add(self, decision: Decision) -> None:
        self._save(decision.item, [*self.made, decision])
        self.made.append(decision)

    def undo(self) -> None:
        self._save(self.made[-1].item, self.made[:-1])
        self.made.pop()

    def record(self) -> None:
        """Marks the findings that were fixed, and takes out those that are now ignored."""
        for decision in filter(lambda one: one.edits, self.made):
            for item in (decision.item, *decision.also_settles):
                item.result.changed = True
                if decision.ignores:
                    others = item.result.findings
                    item.result.findings = [one for one in others if one is not item.finding]
                else:
                    item.finding.fixed, item.finding.javadoc = True, decision.javadoc

    def _save(self, item: Item, decisions: Sequence[Decision]) -> None:
        """Writes the item's file as these decisions leave it."""
        own = [one for one in decisions if one.item.result is item.result]
        needless = {other for one in own if not one.ignores for other in one.also_settles}
        edits = [edit for one in own if one.item not in needless for edit in one.edits]
        old = self._on_disk.get(item.path, item.result.original)
        new = edited(item.result, [replace(item.finding, edits=edits)])
        if new != old:
            replace_file(item.path, old, new)
            self._on_disk[item.path] = new
