"""The exceptions and warnings of the package."""

import re
import sys
import warnings
from types import FrameType


class Error(ValueError):
    """A fault in a program or its data. The message shows the place, as a compiler's does.

    `file`, `line` and `column` give that of the first fault, or are None.
    """

    __module__ = "texc"
    file: str | None = None
    line: int | None = None
    column: int | None = None


class DTypeError(Error, TypeError):
    """A value is of a type that cannot be used."""

    __module__ = "texc"


class ProgramWarning(UserWarning):
    """A program is valid, but may not say what was meant."""

    __module__ = "texc"


class ConvergenceWarning(RuntimeWarning):
    """An iteration has ended by its count. Its results are returned all the same."""

    __module__ = "texc"


def make_error(message: str, file: str, line: int, column: int) -> Error:
    # The library's advice is in the options of the command.
    message = re.sub(r"--size=(\w+=\d+)", r"the argument \1", message)
    error = Error(message.replace("--memory-limit", "memory_limit").rstrip())
    error.file, error.line, error.column = file or None, line or None, column or None
    return error


def warn(message: str, category: type[Warning]) -> None:
    """Blames the nearest caller outside the package."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__package__") == "texc":
        frame, level = frame.f_back, level + 1
    warnings.warn(message.rstrip(), category, stacklevel=level)
