#!/usr/bin/python3
"""Runs clang-tidy on those of the sources whose result may have changed since they last passed.

A result depends on the source, every header that it includes, its compile commands, .clang-tidy
and the tool. Each pass leaves an empty file, named by a hash of all that, in ~/.cache/texc-tidy.
"""

import argparse
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

TIDY = "clang-tidy-22"
SCANNER = "clang-scan-deps-22"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "texc-tidy"
SECONDS_TO_KEEP = 30 * 24 * 3600
JOBS = len(os.sched_getaffinity(0))


@dataclass
class Inputs:
    """All that the result for one source depends on."""

    commands: list[str] = field(default_factory=list)
    files: set[str] = field(default_factory=set)

    def key(self) -> str:
        parts = [*sorted(self.commands), *(f"{file} {digest(file)}" for file in sorted(self.files))]
        return hashlib.sha256("\n".join(parts).encode()).hexdigest()


@cache
def digest(file: str) -> str:
    return hashlib.sha256(Path(file).read_bytes()).hexdigest()


def scan(entries: list[dict[str, str]]) -> list[tuple[Path, list[str]]]:
    """The source of each compile command that can be preprocessed, and the files that it reads."""
    with tempfile.NamedTemporaryFile("w", suffix=".json") as database:
        # Without its precompiled form, a header is read as text and shows what it includes.
        precompiled = re.compile(r'-Xclang -include-pch -Xclang ("[^"]*"|\S+)')
        json.dump([e | {"command": precompiled.sub("", e["command"])} for e in entries], database)
        database.flush()
        options = [f"-compilation-database={database.name}", "-format=experimental-full"]
        output = subprocess.run([SCANNER, *options], capture_output=True).stdout
    units = json.loads(output or "{}").get("translation-units", [])
    firsts = [unit["commands"][0] for unit in units if unit["commands"]]
    return [(Path(first["input-file"]).resolve(), first["file-deps"]) for first in firsts]


def find_inputs(build: Path, sources: set[Path], tools: list[str]) -> dict[Path, Inputs]:
    """Leaves out a source that has no compile command, or that cannot be preprocessed."""
    entries = json.loads((build / "compile_commands.json").read_text())
    entries = [entry for entry in entries if Path(entry["file"]).resolve() in sources]
    inputs: dict[Path, Inputs] = defaultdict(Inputs)
    for entry in entries:
        inputs[Path(entry["file"]).resolve()].commands.append(json.dumps(entry))
    scans: dict[Path, int] = defaultdict(int)
    for source, files in scan(entries):
        settings = filter(Path.exists, (folder / ".clang-tidy" for folder in source.parents))
        inputs[source].files.update(files, map(str, settings), tools)
        scans[source] += 1
    return {source: each for source, each in inputs.items() if scans[source] == len(each.commands)}


def passes(command: list[str], source: Path) -> bool:
    result = subprocess.run([*command, source], capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout + result.stderr, end="", flush=True)
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder of compile_commands.json")
    parser.add_argument("sources", type=Path, nargs="+")
    parser.add_argument("--plugin", action="append", default=[], help="for clang-tidy to load")
    options = parser.parse_args()
    start = time.time()
    sources = {source.resolve() for source in options.sources}
    command = [TIDY, f"-p={options.build}", "--quiet", *(f"--load={p}" for p in options.plugin)]
    tools = [__file__, str(shutil.which(TIDY)), *options.plugin]
    inputs = find_inputs(options.build, sources, tools)
    marks = {source: CACHE / each.key() for source, each in inputs.items()}
    CACHE.mkdir(parents=True, exist_ok=True)

    def check(source: Path) -> bool:
        if source in stale and not passes(command, source):
            return False
        # A file that was edited meanwhile may not be the one that was hashed.
        if source in marks and max(map(os.path.getmtime, inputs[source].files)) < start:
            marks[source].touch()
        return True

    stale = {source for source in sources if source not in marks or not marks[source].exists()}
    with ThreadPoolExecutor(JOBS) as pool:
        # The largest go first, so that none is left to run alone at the end.
        results = list(pool.map(check, sorted(sources, key=os.path.getsize, reverse=True)))
    for mark in CACHE.iterdir():
        if mark.stat().st_mtime < start - SECONDS_TO_KEEP:
            mark.unlink(missing_ok=True)
    print(f"clang-tidy checked {len(stale)} of {len(sources)} sources; the rest are unchanged")
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
