"""In these documents each equation has a line of its own, starts with `@y =` and ends with `;`."""

import itertools
import os
import re
import subprocess

SHOW_PAGES = r"\tracingoutput=1 \showboxdepth=\maxdimen \showboxbreadth=\maxdimen \input{main}"
SCALARS = "; ".join(f"Scalar {name}" for name in "abcdefgstu")
OPERANDS = f"{SCALARS}; Matrix A(3, 3) <SPD>; ColumnVector x(3); ColumnVector z(3)"


def number_equations(files):
    """Gives each equation a left side of its own. Returns the files, and each equation's line."""
    numbers = itertools.count(1)
    files = {
        name: re.sub("@y", lambda _: f"y_{{{next(numbers)}}}", text) for name, text in files.items()
    }
    found = re.finditer(r"^.*y_\{(\d+)\}.*$", "\n".join(files.values()), re.M)
    return files, {int(match[1]): match[0] for match in found}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def typeset(folder, files):
    """The glyphs of each right side on the page, with their fonts, by the equation's number."""
    write(folder, files)
    result = subprocess.run(
        ["pdflatex", "-interaction=batchmode", "-draftmode", "-jobname=main", SHOW_PAGES],
        cwd=folder,
        env={**os.environ, "max_print_line": "1000"},
        capture_output=True,
        timeout=120,
    )
    log = (folder / "main.log").read_text("latin-1")
    assert result.returncode == 0, re.findall(r"^!.*(?:\n.*){4}", log, re.M)
    glyphs = re.findall(r"^\.+\\\w+/(\w+)/\S+ (\S+)", log, re.M)
    page = "".join(f"{font}:{glyph} " for font, glyph in glyphs)
    equations = re.findall(r"cmm:y ((?:cmr:\d )+)cmr:= (.*?)cmr:; ", page)
    return {int(re.sub(r"\D", "", number)): right.split() for number, right in equations}


def understand(texc, files, numbers):
    """The right sides in plain syntax, and the messages for the equations that are refused."""
    refused = {}
    # One run reports only so many errors.
    for _ in range(10):
        targets = "".join(f"; Scalar y_{number}" for number in numbers if number not in refused)
        main = f"% texc: {OPERANDS}{targets}; Scalar w; w = a\n" + files["main.tex"]
        write(texc.folder, {**files, "main.tex": main})
        result = subprocess.run(
            [texc.path, "explain", "main.tex", "--show=plain"],
            cwd=texc.folder,
            capture_output=True,
            text=True,
            timeout=60,
        )
        if result.returncode == 0 or "no equation is compiled" in result.stderr:
            statements = re.findall(r"^y_(\d+) = (.*)$", result.stdout, re.M)
            return {int(number): right for number, right in statements}, refused
        for message in re.split(r"(?m)^(?=\S+ error: )", result.stderr)[1:]:
            equation = re.match(r".*\n.*y_\{(\d+)\}", message)
            assert equation, message
            refused[int(equation[1])] = message
    raise AssertionError(result.stderr)
