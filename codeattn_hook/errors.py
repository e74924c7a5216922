"""The one exception that reaches users."""


class UserError(Exception):
    """A failure whose message is one line: the cause, then the next step."""
