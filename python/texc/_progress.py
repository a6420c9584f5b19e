"""The progress of a decomposition, on standard error."""

import sys
import time


class Progress:
    """A line for each iteration or, unless `is_verbose`, one line that is written over.

    That one starts after a second, and only in a terminal or a notebook.
    """

    _DELAY, _PAUSE = 1.0, 0.2

    def __init__(self, is_verbose: bool) -> None:
        self._is_verbose = is_verbose
        self._is_watched = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
        self._due = time.monotonic() + self._DELAY
        self._width = 0
        self._line = ""

    def report(self, line: str) -> None:
        self._line = line
        if self._is_verbose:
            print(line, file=sys.stderr, flush=True)
        elif self._is_watched and time.monotonic() >= self._due:
            self._overwrite(end="")

    def close(self) -> None:
        if self._width:
            self._overwrite(end="\n")

    def _overwrite(self, end: str) -> None:
        print("\r" + self._line.ljust(self._width), end=end, file=sys.stderr, flush=True)
        self._due, self._width = time.monotonic() + self._PAUSE, len(self._line)
