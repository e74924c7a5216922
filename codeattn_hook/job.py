"""What one run has been asked to do, in the form in which it is sent to the workers."""

from typing import TYPE_CHECKING

from codeattn_hook.data_classes import frozen

if TYPE_CHECKING:
    from codeattn_hook.llm.writer import LargeModel


@frozen
class Job:
    suggest: bool = True
    edit_working_files: bool = False
    """Whether edits are made against the working file when git's version was checked."""
    use_baseline: bool = True
    count_coverage: bool = False
    """Whether to count the documented declarations, in place of running the rules."""
    keep_code: bool = False
    review: bool = False
    """Whether each finding needs the choices that a reviewer is offered."""
    explain: bool = False
    cuda: bool = False
    threads: int = 1
    llm: "LargeModel | None" = None
    """With a large model there are no workers, so one process keeps count of the requests."""
