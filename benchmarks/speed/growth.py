"""Single files of an unusual size, and of ten times that size. Time should grow no faster."""

from collections.abc import Callable

from benchmarks.inputs import write_tree
from benchmarks.measure import CODEATTN, seconds_and_megabytes
from benchmarks.rows import Bench, Rows, Table, duration, memory


def _repeated(text: str, count: int) -> str:
    """Repeats a text, with its number in place of each `%d`."""
    return "".join(text.replace("%d", str(number)) for number in range(count))


def _methods(count: int) -> str:
    comment = "    /** Counts the items. */\n"
    method = "    public int countItem%d(int extra) {\n        return size + extra;\n    }\n"
    four = (comment * (letter != "A") + method.replace("%d", letter + "%d") for letter in "ABCD")
    return _repeated("".join(four), count // 4)


def _wrong_comments(count: int) -> str:
    method = """
    /**
     * Returns the width of column %d, as {@link #heightOf%d(int)} does.
     *
     * @param row the row, never null
     * @throws IllegalStateException if {@code line} is negative
     */
    public int widthOf%d(int line) {
        if (line < 0) {
            throw new IllegalArgumentException("line");
        }
        return size + line;
    }
"""
    return _repeated(method, count)


def _links(count: int) -> str:
    lines = _repeated("     * See {@link #field%d} and {@link #absent%d}.\n", count // 2)
    fields = _repeated("    int field%d;\n", count // 2)
    return f"    /**\n{lines}     */\n    public void list() {{}}\n{fields}"


def _terms(count: int) -> str:
    return f"    public int sum(int x) {{ return {' + '.join('x' * count)}; }}\n"


_CASES: tuple[tuple[str, Callable[[int], str], int], ...] = (
    ("methods in a class, a quarter without Javadoc", _methods, 2000),
    ("comments in a class, each with several faults", _wrong_comments, 500),
    ("links in a comment, half of them broken", _links, 500),
    ("terms in an expression", _terms, 300),
)


def measure(bench: Bench) -> Rows:
    command = [CODEATTN, "--fix", "--min-confidence=0"]
    for work, members, count in _CASES:
        cells = []
        for size in (count, 10 * count):
            source = f"public class A {{\n    private int size;\n{members(size)}}}\n"
            write_tree(bench.folder, {"A.java": source.encode()})
            taken, peak = seconds_and_megabytes(bench.folder, command)
            cells.append(f"{duration(taken)}, {memory(peak)}")
        yield f"{count:,} {work}", *cells


TABLE = Table(("`--fix` on", "As given", "Ten times as many"), measure)
