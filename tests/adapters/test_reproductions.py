"""Every cell and finding of the survey, run as printed: without aucref, it gives the same answer.

A library is slow to load, so one process runs all its scripts, each in a scope and a folder of its
own.
"""

import json
import math
import os
import re
import subprocess
import sys
from fractions import Fraction
from functools import partial
from pathlib import Path

import pytest

RESULTS = Path(__file__).parents[2] / "build" / "survey" / "results"
pytestmark = [pytest.mark.full, pytest.mark.needs(RESULTS)]

PROGRAMS = {"Python": sys.executable, "R": "Rscript", "JavaScript": "node"}
NEXT, ERROR = "@next@", "@error@"
# Each runs the file `script` in the folders 0, 1, … and marks where its output starts.
DRIVERS = {
    "Python": f"""
import os
top = os.getcwd()
for number in range(COUNT):
    os.chdir(os.path.join(top, str(number)))
    print("{NEXT}")
    try:
        exec(open("script").read(), {{}})
    except BaseException as error:
        print("{ERROR}", error)
""",
    "R": f"""
top <- getwd()
options(max.print = 1e8)
for (number in seq_len(COUNT) - 1) {{
  setwd(file.path(top, number))
  cat("{NEXT}\\n")
  tryCatch(source("script", new.env()), error = function(e) cat("{ERROR}", conditionMessage(e)))
}}
""",
    "JavaScript": f"""
const top = process.cwd();
for (let number = 0; number < COUNT; number++) {{
  process.chdir(top + "/" + number);
  console.log("{NEXT}");
  try {{ new Function("require", require("fs").readFileSync("script", "utf8"))(require); }}
  catch (error) {{ console.log("{ERROR}", error.message); }}
}}
""",
}
NUMBER = re.compile(r"-?(?:\d+\.?\d*(?:e[-+]?\d+)?|\binf|\bnan\b)|\bNA\b|\bNone\b", re.IGNORECASE)
ENVIRONMENT = {"KERAS_BACKEND": "torch", "SPARK_LOCAL_IP": "127.0.0.1"}
# Spark partitions the rows afresh on each call. That moves the last bits of its sums, by up to one
# rounding a row, and by default also the edges of its 1,000 bins.
SPREAD = {"spark": 1e6 * 2**-53, "spark-default": 1 / 1_000}
PATIENCE = 30  # seconds, for what is said to hang


def examples_of(row):
    cells = (cell for own in row["situations"].values() for cell in own.values())
    findings = (finding for family in row["families"].values() for finding in family["examples"])
    return [*filter(None, (cell["example"] for cell in cells)), *findings]


def outputs(language, examples, folder, seconds):
    for number, example in enumerate(examples):
        script, own = example["reproduction"], folder / str(number)
        assert script and "aucref" not in script + example["preparation"], example["id"]
        own.mkdir(parents=True)
        (own / "script").write_text(script)
        if example["preparation"]:
            subprocess.run([sys.executable, "-c", example["preparation"]], cwd=own, check=True)
    done = subprocess.run(
        [PROGRAMS[language], "-"],
        input=DRIVERS[language].replace("COUNT", str(len(examples))),
        text=True,
        capture_output=True,
        timeout=seconds,
        cwd=folder,
        env=os.environ | ENVIRONMENT,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split(NEXT)[1:]


def numbers_in(output):
    words = NUMBER.findall(re.sub(r"(?m)^ *\[\d+\]", "", output))  # R counts its items
    return [float("nan" if word in ("NA", "None") else word) for word in words]


def is_reproduced(example, output, spread):
    output, is_error, message = output.partition(ERROR)
    printed, reported = numbers_in(output), [float(number) for number in example["prints"]]
    got = dict(example["lines"])["got"]
    if got.startswith("error: "):  # with the very error: a slip in the script is none
        said = got.removeprefix("error: ").split(": ", 1)[-1]
        return " ".join(said.split())[:30] in " ".join(message.split())
    if is_error:
        return False
    if example["cause"] == "repeatability/changes-its-answer":
        return len(set(printed[-3:])) > 1
    if not reported:
        return any(number != number for number in printed)
    if spread and example["verdict"] == "wrong":  # near the report, it might still be right
        exact = Fraction(dict(example["lines"])["exact"].split()[0])
        return abs(printed[-1] - reported[0]) <= spread and abs(printed[-1] - exact) > 1e-8
    size = len(reported)
    # One number is the last thing printed. A curve's may be followed by thresholds.
    ends = [len(printed)] if size == 1 else range(size, len(printed) + 1)
    same = partial(math.isclose, rel_tol=1e-15, abs_tol=spread)
    windows = (printed[end - size : end] for end in reversed(ends))
    return len(printed) >= size and any(all(map(same, window, reported)) for window in windows)


@pytest.mark.parametrize("path", sorted(RESULTS.glob("*.json")), ids=lambda path: path.stem)
def test_every_example_is_reproduced_without_aucref(path, tmp_path):
    (row,) = json.loads(path.read_bytes())["targets"]
    examples = examples_of(row)
    for number, example in enumerate(e for e in examples if e["verdict"] == "hang"):
        with pytest.raises(subprocess.TimeoutExpired):
            outputs(row["language"], [example], tmp_path / f"hang{number}", PATIENCE)
    examples = [example for example in examples if example["verdict"] != "hang"]
    pairs = zip(examples, outputs(row["language"], examples, tmp_path, 1800), strict=True)
    is_shown = partial(is_reproduced, spread=SPREAD.get(path.stem, 0))
    missed = {e["id"]: (e["prints"], out[-300:]) for e, out in pairs if not is_shown(e, out)}
    assert not missed
