"""Redraws docs/report.svg from a real run on the example project."""

import os
import subprocess
import sys
from pathlib import Path

from rich.console import Console
from rich.text import Text

HOME = Path(__file__).parent.parent

output = subprocess.run(
    [sys.executable, "-m", "codeattn_hook", "--exit-zero", "Shelf.java"],
    cwd=HOME / "examples/library/src/main/java/example/library",
    env=os.environ | {"FORCE_COLOR": "1"},
    capture_output=True,
    text=True,
    check=True,
).stdout
console = Console(record=True, width=88, force_terminal=True)
console.print(Text.from_ansi("\n\n".join(output.split("\n\n")[:3])))
console.save_svg(str(HOME / "docs/report.svg"), title="codeattn-suggest Shelf.java")
