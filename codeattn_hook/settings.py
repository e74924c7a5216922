"""What a project can configure, and the defaults."""

from pathlib import Path
from typing import Any

from codeattn_hook.data_classes import frozen

VISIBILITIES = ("private", "package", "protected", "public")
EXEMPTIONS = ("overrides", "tests", "generated", "accessors", "local", "internal", "main")
STYLES = ("auto", "traditional", "markdown")
CATEGORIES = ("methods", "types", "fields")
DRAFTS = "drafts"
"""Stands in `warn` for the findings whose fix `--fix` would not apply."""
MARKDOWN_SINCE = 23

DOCLINT = "doclint"
PRESETS: dict[str, dict[str, Any]] = {
    DOCLINT: {
        "declarations": CATEGORIES,
        "exempt": ("overrides", "tests", "local", "internal"),
        "rules": (
            "missing-javadoc",
            "stale-tag",
            "misplaced-javadoc",
            "broken-link",
            "incomplete-javadoc",
        ),
    }
}
"""The settings that each preset stands for. The settings file and the flags override them."""


@frozen
class Settings:
    root: Path
    """The folder that `exclude` and the baseline's paths are relative to."""
    preset: str | None = None
    declarations: tuple[str, ...] = ("methods",)
    visibility: str = "protected"
    exempt: tuple[str, ...] = EXEMPTIONS
    exclude: tuple[str, ...] = ()
    rules: tuple[str, ...] | None = None
    """None stands for the rules that are on by default."""
    warn: tuple[str, ...] = ()
    java_version: int | None = None
    style: str = "auto"
    width: int | None = None
    min_confidence: float | None = None
    insert_plain: bool = True
    model: Path | None = None
    baseline: Path | None = None

    def runs(self, default_rule: str) -> bool:
        """Returns whether a rule that is on by default is on."""
        return self.rules is None or default_rule in self.rules

    @property
    def follows_doclint(self) -> bool:
        return self.preset == DOCLINT

    @property
    def reads_markdown(self) -> bool:
        return self.java_version is None or self.java_version >= MARKDOWN_SINCE

    @property
    def reads_local(self) -> bool:
        return "local" not in self.exempt

    @property
    def baseline_path(self) -> Path:
        return self.baseline or self.root / ".codeattn-baseline.json"
