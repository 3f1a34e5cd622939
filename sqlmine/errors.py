"""Every failure that a user can meet, with the exit status that the command line gives it."""

import re


def without_secrets(text: str) -> str:
    """The text with the password of any URL or connection string in it hidden."""
    text = re.sub(r"(/[^\s:/@]*:)\S*@", r"\1***@", text)
    return re.sub(r"(?i)\b(password|pwd|token)=[^\s&;]+", r"\1=***", text)


class SqlmineError(Exception):
    """A failure whose message names the cause and the way out."""

    exit_status = 1

    def __init__(self, message: str) -> None:
        super().__init__(without_secrets(message))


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


def explained(error: BaseException) -> tuple[str, int]:
    """The message and exit status for our own errors, the machine's, and an interruption."""
    if isinstance(error, SqlmineError):
        return str(error), error.exit_status
    if isinstance(error, OSError | MemoryError):
        return without_secrets(str(error)) or "Out of memory. Try: --memory-limit", EngineError.exit_status
    return "Interrupted.", 130
