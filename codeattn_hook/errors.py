"""The failures that reach users, each as one line."""

import errno
import re

from codeattn_hook.lazy import lazy_pattern

OUT_OF_MEMORY = (
    "there is not enough memory; free some or raise the limit, "
    "or use --no-suggest, which loads no model"
)
_ALLOCATION_FAILURE = lazy_pattern(
    r"bad_alloc|bad allocation|(?:cannot|can't|failed to|unable to) allocate|failed to map segment",
    re.IGNORECASE,
)
"""Native libraries and their loader have no exception for a lack of memory, only these words."""


class UserError(Exception):
    """A failure whose message is one line: the cause, then the next step."""


def is_out_of_memory(error: BaseException) -> bool:
    """Says whether Python, the system or a native library failed for lack of memory."""
    if isinstance(error, OSError):
        return error.errno == errno.ENOMEM
    return isinstance(error, MemoryError) or bool(_ALLOCATION_FAILURE.search(str(error)))


def message_for(error: Exception) -> str | None:
    """Returns the line that tells the user about a failure, or None if it is a bug of ours."""
    if isinstance(error, UserError):
        return str(error)
    if is_out_of_memory(error):
        return OUT_OF_MEMORY
    if isinstance(error, OSError):
        return f"{error}; mend that and run again"
    return None
