"""Every failure that a user can meet, with the exit status that the command line gives it."""


class SqlmineError(Exception):
    """A failure whose message names the cause and the way out."""

    exit_status = 1


class EngineError(SqlmineError):
    """The database or the machine failed."""


class InputError(SqlmineError, ValueError):
    """Wrong usage or input."""

    exit_status = 2


class LimitError(SqlmineError):
    """The work is past a stated limit."""

    exit_status = 3


class GuardError(SqlmineError):
    """A check or guard failed, so nothing was published."""

    exit_status = 4
