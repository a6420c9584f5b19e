"""The command `texc`, which is a program of its own within the package."""

import os
import signal
import sys
from pathlib import Path
from typing import NoReturn

from texc import _core


def main() -> NoReturn:
    # Python ignores these, and a program that it starts would too.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    program = Path(_core.__file__).parent / "bin" / "texc"
    os.execv(program, [str(program), *sys.argv[1:]])


if __name__ == "__main__":
    main()
