"""The einsum tests that NumPy installs, with `texc.einsum` in the place of its own."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np

RUN = "import numpy, pytest, sys, texc; numpy.einsum = texc.einsum; pytest.main(sys.argv[1:])"
# These want errors: for more than 52 labels, which opt_einsum takes, and for a faulty path.
DIFFERENCES = ["test_subscript_range", "test_path_type_input_invalid"]


def test_they_pass(quick_builds, tmp_path):
    tests = Path(np.__file__).parent / "_core" / "tests" / "test_einsum.py"
    (tmp_path / "pytest.ini").touch()
    options = ["-c", "pytest.ini", "--noconftest", "-p", "no:cacheprovider", "--tb=line"]
    report = subprocess.check_output(
        [sys.executable, "-c", RUN, tests, *options], cwd=tmp_path, text=True
    )
    assert re.findall(r"^(?:FAILED|ERROR) \S*::(\w+)", report, re.MULTILINE) == DIFFERENCES, report
    assert int(re.search(r"(\d+) passed", report)[1]) > 70
