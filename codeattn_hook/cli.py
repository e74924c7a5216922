"""Flags in, exit status out."""

import os
import sys
from contextlib import nullcontext, suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import click

from codeattn_hook import __version__
from codeattn_hook.errors import UserError, message_for
from codeattn_hook.rules import RULES
from codeattn_hook.settings import CATEGORIES, EXEMPTIONS, PRESETS, STYLES
from codeattn_hook.shell import enter_folder, expanded, in_real_folder
from codeattn_hook.streams import discard, outliving_readers, prepare_streams

if TYPE_CHECKING:
    from codeattn_hook.config import Configuration
    from codeattn_hook.llm.writer import LargeModel
    from codeattn_hook.report.base import Report, Tally
    from codeattn_hook.scope.target import Scope

FORMATS = ("text", "json", "github", "sarif", "gitlab", "checkstyle")
CLEAN, FOUND, FAILED, INTERRUPTED = 0, 1, 2, 130

_EXAMPLES = """\b
Examples:
  codeattn-suggest src/                  suggest Javadoc for a folder
  codeattn-suggest --staged --fix        insert it for the staged change
  codeattn-suggest --since main --diff   print a branch's fixes as a patch
  codeattn-suggest --preset doclint      list javadoc's warnings
  codeattn-suggest --fix Shelf.java:48   document the declaration at line 48
  codeattn-suggest --write-baseline      accept today's findings

Exit status: 0 nothing to report; 1 findings, or files were changed; 2 part of the job could
not be done. Settings are read from the nearest .codeattn.toml.
"""
_LLM_OPTIONS = ("model", "for", "insert", "timeout")
_EXCLUSIVE = (
    ("staged", "since"),
    ("fix", "diff", "interactive", "coverage", "write_baseline"),
    ("fix", "diff", "interactive", "no_suggest"),
    ("explain", "no_suggest"),
    ("write_baseline", "staged", "since"),
)


@click.command(epilog=_EXAMPLES, context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("paths", nargs=-1, type=click.Path(readable=False), metavar="[PATH[:LINE]]...")
@click.option("--staged", is_flag=True, help="Only what the staged change touches.")
@click.option("--since", metavar="REF", help="Only what changed since the merge base with REF.")
@click.option("--fix", is_flag=True, help="Insert confident comments and mend tags.")
@click.option("--diff", is_flag=True, help="Print what --fix would do, as a patch.")
@click.option("--interactive", is_flag=True, help="Accept, edit or skip each draft.")
@click.option("--explain", is_flag=True, help="Show where each sentence comes from.")
@click.option("--min-confidence", type=float, metavar="X", help="Insert at or above X; 0 is all.")
@click.option("--all-methods", is_flag=True, help="Every visibility, no exemptions.")
@click.option("--exit-zero", is_flag=True, help="Advise only: findings do not fail the run.")
@click.option("--warn", metavar="LIST", help="Rules, or drafts, that do not fail the run.")
@click.option("--no-suggest", is_flag=True, help="Findings only; the model is not loaded.")
@click.option(
    "--format", "output", type=click.Choice(FORMATS), default="text", help="Of the report."
)
@click.option(
    "--device",
    type=click.Choice(["auto", "cpu", "cuda"]),
    default="auto",
    help="Where the model runs.",
)
@click.option("--model", type=click.Path(), metavar="DIR", help="A model folder of your own.")
@click.option("--llm", metavar="URL", help="Also ask this OpenAI-compatible server; it gets code.")
@click.option("--llm-model", metavar="NAME", help="The server's model; a key is CODEATTN_LLM_KEY.")
@click.option("--llm-for", metavar="WHICH", help="Ask in place of weak comments, or all.")
@click.option("--llm-insert", metavar="WHEN", help="Insert its text if tested, always or never.")
@click.option("--llm-timeout", metavar="SECONDS", help="For one reply.  [default: 60]")
@click.option("--coverage", is_flag=True, help="Print the documented share by package.")
@click.option(
    "--fail-under",
    type=click.FloatRange(0, 100),
    metavar="PERCENT",
    help="Print coverage, and fail below this.",
)
@click.option("--write-baseline", is_flag=True, help="Record the findings as accepted.")
@click.option(
    "--baseline", type=click.Path(), metavar="FILE", help="[default: .codeattn-baseline.json]"
)
@click.option("--no-baseline", is_flag=True, help="Report accepted findings too.")
@click.option(
    "--config",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Use these settings for every file.",
)
@click.option("--preset", type=click.Choice(list(PRESETS)), help="Ask for what javadoc does.")
@click.option(
    "--declarations", metavar="LIST", help=f"Which need a comment, of {', '.join(CATEGORIES)}."
)
@click.option(
    "--visibility", metavar="LEVEL", help="Check down to public, protected, package or private."
)
@click.option("--exempt", metavar="LIST", help=f"Comma-separated, of {', '.join(EXEMPTIONS)}.")
@click.option("--rules", metavar="LIST", help=f"Comma-separated, of {', '.join(RULES)}.")
@click.option(
    "--exclude", multiple=True, metavar="PATTERN", help="Also skip these files; may be repeated."
)
@click.option("--java-version", type=int, metavar="N", help="Below 23, /// is not documentation.")
@click.option("--style", type=click.Choice(STYLES), help="Of new comments; auto follows the file.")
@click.option("--width", type=int, metavar="N", help="Of new comments.  [default: the project's]")
@click.option(
    "--insert-plain/--no-insert-plain",
    default=None,
    help="Insert summaries that only reword the name.",
)
@click.version_option(__version__, prog_name="codeattn-suggest")
def command(paths: tuple[str, ...], **flags: Any) -> int:
    """Writes missing Javadoc and reports wrong Javadoc, under each PATH (default: .).

    With LINE, it looks only at the declaration at that line.
    """
    flags["coverage"] |= flags["fail_under"] is not None
    _refuse_conflicts(flags)

    from codeattn_hook.config import Configuration

    enter_folder()
    configuration = Configuration(_setting_flags(flags), in_real_folder(flags["config"]))
    scope = _scope(paths, flags, configuration)
    writes_files = flags["fix"] or flags["interactive"] or flags["write_baseline"]
    with outliving_readers() if writes_files else nullcontext():
        if flags["write_baseline"]:
            return _write_baseline(scope)
        if flags["coverage"]:
            return _coverage(scope, flags)
        return _check(scope, flags)


def _scope(
    arguments: tuple[str, ...], flags: dict[str, Any], configuration: "Configuration"
) -> "Scope":
    from codeattn_hook.scope.choose import choose_scope, files_scope
    from codeattn_hook.scope.cursor import at_lines, split_lines

    paths, lines = split_lines(expanded(arguments))
    if not lines:
        return choose_scope(paths, flags["staged"], flags["since"], configuration)
    for name in ("staged", "since", "write_baseline"):
        if flags[name]:
            flag = name.replace("_", "-")
            raise UserError(f"PATH:LINE and --{flag} cannot be used together; choose one")
    flags["no_baseline"] = True  # What is pointed at is wanted, even if it was once accepted.
    return at_lines(files_scope(paths, configuration), lines)


def _refuse_conflicts(flags: dict[str, Any]) -> None:
    for group in _EXCLUSIVE:
        given = [f"--{name.replace('_', '-')}" for name in group if flags[name]]
        if len(given) > 1:
            raise UserError(f"{given[0]} and {given[1]} cannot be used together; choose one")
    if flags["diff"] and flags["output"] != "text":
        raise UserError("--diff and --format both write to standard output; choose one")
    if flags["coverage"] and flags["output"] not in ("text", "json"):
        raise UserError("coverage has no such format; use --format text or json")
    if flags["interactive"] and not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise UserError("--interactive needs a terminal; run it by hand, or use --fix or --diff")


def _setting_flags(flags: dict[str, Any]) -> dict[str, object]:
    from codeattn_hook.config import KEYS, setting_from_text

    given = {key: flags[key.replace("-", "_")] for key in KEYS}
    everything = {"visibility": "private", "exempt": ()} if flags["all_methods"] else {}
    return everything | {
        key: setting_from_text(key, value) for key, value in given.items() if value is not None
    }


def open_report(name: str, out: TextIO) -> "Report":
    module = import_module(f"codeattn_hook.report.{name}")
    report: Report = getattr(module, f"{name.capitalize()}Report")(out)
    return report


def _check(scope: "Scope", flags: dict[str, Any]) -> int:
    from codeattn_hook.job import Job
    from codeattn_hook.report.hints import next_steps
    from codeattn_hook.run import run

    job = Job(
        suggest=not flags["no_suggest"],
        edit_working_files=flags["fix"] or flags["diff"] or flags["interactive"],
        use_baseline=not flags["no_baseline"],
        keep_code=flags["interactive"] or flags["explain"],
        review=flags["interactive"],
        explain=flags["explain"],
        llm=None if flags["no_suggest"] else _large_model(flags),
    )
    reports = [open_report("diff" if flags["diff"] else flags["output"], sys.stdout)]
    if flags["interactive"]:
        reports = reports if flags["output"] != "text" else []
    # pre-commit shows a hook's output only when it has ended.
    in_hook = "PRE_COMMIT" in os.environ
    shows_bar = not (in_hook or job.llm)  # A large model shows its own progress.
    tally = run(scope, job, flags["device"], reports, fix=flags["fix"], progress=shows_bar)
    sys.stdout.flush()
    if job.llm and (outcome := job.llm.outcome()):
        print(outcome, file=sys.stderr)
    stops = tally.fails and not flags["exit_zero"]
    for step in next_steps(
        tally, suggested=job.suggest, stops=stops, flags=_flags_to_repeat(flags)
    ):
        print(
            step, file=sys.stdout if flags["output"] == "text" and not flags["diff"] else sys.stderr
        )
    return exit_status(tally, stops)


def _large_model(flags: dict[str, Any]) -> "LargeModel | None":
    given = {name: flags[f"llm_{name}"] for name in _LLM_OPTIONS}
    url = os.environ.get("CODEATTN_LLM_URL", "").strip() if flags["llm"] is None else flags["llm"]
    if not url:
        if flags["llm"] is None and "PRE_COMMIT" not in os.environ and any(given.values()):
            raise UserError("the large model has no address; give --llm URL or CODEATTN_LLM_URL")
        return None
    from codeattn_hook.llm.options import open_large_model

    return open_large_model(given | {"url": flags["llm"]}, os.environ)


def _flags_to_repeat(flags: dict[str, Any]) -> list[str]:
    """Returns the flags without which another run would not find the same things."""
    names = ("config", "preset", "declarations", "visibility", "exempt", "rules", "java_version")
    given = [
        f"--{name.replace('_', '-')}={flags[name]}" for name in names if flags[name] is not None
    ]
    return given + ["--all-methods"] * flags["all_methods"]


def _coverage(scope: "Scope", flags: dict[str, Any]) -> int:
    from codeattn_hook.job import Job
    from codeattn_hook.report.coverage import CoverageReport
    from codeattn_hook.run import run

    report = CoverageReport(sys.stdout, as_json=flags["output"] == "json")
    job = Job(suggest=False, use_baseline=False, count_coverage=True)
    tally = run(scope, job, "cpu", [report])
    (documented, methods), least = report.total, flags["fail_under"] or 0
    short = 100 * documented < least * methods
    if short:
        sys.stdout.flush()
        print(f"Coverage is under {least:g}%. Run with --fix to add comments.", file=sys.stderr)
    return exit_status(tally, short and not flags["exit_zero"])


def _write_baseline(scope: "Scope") -> int:
    from codeattn_hook.baseline import BaselineWriter
    from codeattn_hook.job import Job
    from codeattn_hook.run import run

    writer = BaselineWriter(sys.stdout, scope.targets)
    return exit_status(run(scope, Job(suggest=False, use_baseline=False), "cpu", [writer]), False)


def exit_status(tally: "Tally", failing: bool) -> int:
    return FAILED if tally.errors else FOUND if failing else CLEAN


def main(arguments: list[str] | None = None) -> int:
    """The one error boundary: whatever a user can cause ends here as one line."""
    prepare_streams()
    try:
        # On Windows click would expand wildcards in every argument, --exclude's patterns too.
        status: int = command.main(
            arguments, "codeattn-suggest", standalone_mode=False, windows_expand_args=False
        )
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        discard(sys.stdout)
        return FOUND
    except click.Abort:
        sys.stdout.flush()
        print(
            "Interrupted. Each file is wholly old or wholly new; run again to go on.",
            file=sys.stderr,
        )
        return INTERRUPTED
    except click.ClickException as error:
        message = f"{error.format_message().rstrip('.')}; see --help"
    except Exception as error:
        if (known := message_for(error)) is None:
            raise
        message = known
    from codeattn_hook.report.base import complain

    with suppress(OSError):
        complain(message)
    return FAILED
