"""What a project can configure, and the defaults."""

from dataclasses import dataclass
from pathlib import Path

VISIBILITIES = ("private", "package", "protected", "public")
EXEMPTIONS = ("overrides", "tests", "generated", "accessors", "local", "internal", "main")
STYLES = ("auto", "traditional", "markdown")
MARKDOWN_SINCE = 23


@dataclass(frozen=True)
class Settings:
    root: Path
    """The folder that `exclude` and the baseline's paths are relative to."""
    visibility: str = "protected"
    exempt: tuple[str, ...] = EXEMPTIONS
    exclude: tuple[str, ...] = ()
    rules: tuple[str, ...] | None = None
    """None stands for the rules that are on by default."""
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
    def reads_markdown(self) -> bool:
        return self.java_version is None or self.java_version >= MARKDOWN_SINCE

    @property
    def reads_local(self) -> bool:
        return "local" not in self.exempt

    @property
    def baseline_path(self) -> Path:
        return self.baseline or self.root / ".codeattn-baseline.json"
