"""Measures how often the code gives something to say of a method, and what reading it costs.

python -m benchmarks.facts REPOSITORY...
"""

import random
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median

from codeattn_hook.english.wording import statements_for
from codeattn_hook.facts.reader import read_facts
from codeattn_hook.java.reader import read_java
from codeattn_hook.java.records import Method, Visibility
from codeattn_hook.project.project import Project
from codeattn_hook.project.version import Version

FILES_PER_REPOSITORY, SEED = 25, 7
_NOT_MAIN_CODE = re.compile(r"(?i)test|example|sample|demo")
_PLAIN_ACCESSOR = re.compile(
    rb"\{\s*(return (this\.)?\w+;|(this\.)?\w+ = \w+;(\s*return this;)?)\s*\}"
)
_COMMONPLACES = ("must not be null", "never null", "for chaining")


def sampled_methods(root: Path) -> Iterator[Method]:
    """Yields the documented methods of the API in some files, less accessors and overrides."""
    listing = subprocess.check_output(["git", "-C", root, "ls-files", "-z", "*.java"], text=True)
    names = [name for name in listing.split("\0") if name and not _NOT_MAIN_CODE.search(name)]
    for name in random.Random(SEED).sample(names, min(len(names), FILES_PER_REPOSITORY)):
        for method in read_java((root / name).read_bytes(), str(root / name)).methods:
            is_in_api = method.documented and method.visibility >= Visibility.PROTECTED
            is_accessor = method.body and _PLAIN_ACCESSOR.fullmatch(method.body.text or b"")
            if is_in_api and not is_accessor and "Override" not in method.modifiers.annotations:
                yield method


def main(roots: list[Path]) -> None:
    milliseconds, counts = [], Counter[str]()
    for root in roots:
        project = Project(Version(str(root)))
        for method in sampled_methods(root):
            start = time.process_time()
            statements = statements_for(method, read_facts(method, project), project)
            milliseconds.append(1000 * (time.process_time() - start))
            counts["no body"] += method.body is None
            counts["any statement"] += bool(statements)
            counts[f"one other than {', '.join(_COMMONPLACES)}"] += any(
                not one.phrase.endswith(_COMMONPLACES) for one in statements
            )
        project.close()
    print(f"{len(milliseconds)} methods")
    for name, count in counts.items():
        print(f"{count / len(milliseconds):6.1%} {name}")
    print(
        f"CPU per method: median {median(milliseconds):.1f} ms, mean {mean(milliseconds):.1f} ms,"
        f" most {max(milliseconds):.0f} ms"
    )


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    main([Path(argument).resolve() for argument in sys.argv[1:]])
