"""Mutation testing of sample validation, the methods and the curve, with mutmut.

Works on a copy. Exits 1 if a mutant survives that `survivors.toml` does not explain, or if that
file explains one that is gone.
"""

import argparse
import os
import re
import resource
import shutil
import subprocess
import sys
import tomllib
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
MUTATED = ["sample", "columns", "labels", "exact", "curve", "vertices", "methods/*"]
TESTS = [
    "tests/verification/test_mutants.py",
    "tests/verification/test_parts.py",
    "tests/reference/test_sample.py",
    "tests/reference/test_curve.py",
    "tests/verification/test_exhaustive.py",
    "tests/speed/test_vectorised.py",
]
# Tests that are too slow to run for each mutant, reach no mutant, or need torch.
LEFT_OUT = (
    "importing or the_command or enumerator or tensors or million or boundary or in_any_order "
    "or one_wrong_answer or arrangements-6 or arrangements-5 or orderings-4 or weightings-3"
)
MAX_BYTES = 4 * 2**30  # a mutant may ask for all the memory there is
SETTINGS = f"""
[tool.mutmut]
source_paths = ["aucref"]
only_mutate = {[f"aucref/{name}.py" for name in MUTATED]}
pytest_add_cli_args_test_selection = {TESTS}
pytest_add_cli_args = ["-k", "not ({LEFT_OUT})"]
timeout_multiplier = 6.0
timeout_constant = 3.0
"""


def copy_project(folder):
    """mutmut wants the package at the top, and passes over properties unless they are unwrapped."""
    for name in ("reference/aucref", "tests"):
        shutil.copytree(ROOT / name, folder / Path(name).name)
    (folder / "pyproject.toml").write_text((ROOT / "pyproject.toml").read_text() + SETTINGS)
    for name, owner in (("curve", "Curve"), ("methods/vectorised/ranges", "Tally")):
        path = folder / "aucref" / f"{name}.py"
        source = path.read_text(encoding="utf-8")
        decorated = re.compile(r"    @(?:cached_)?property\n(    def (\w+))")
        wrapped = [f"{owner}.{f} = property({owner}.{f})\n" for _, f in decorated.findall(source)]
        path.write_text(decorated.sub(r"\1", source) + "".join(wrapped), encoding="utf-8")


def change(mutant):
    """A name that outlasts edits elsewhere: the function, and its lines as they were mutated."""
    from mutmut.__main__ import get_diff_for_mutant

    lines = get_diff_for_mutant(mutant).splitlines()[2:]
    added, removed = ([line[1:].strip() for line in lines if line[0] == sign] for sign in "+-")
    function = re.sub(r"^aucref\.(methods\.)?|\bx[_ǁ]|__mutmut_\d+", "", mutant).replace("ǁ", ".")
    return f"{function}: {' '.join(added) or 'without ' + ' '.join(removed)}"


def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (MAX_BYTES, MAX_BYTES))
    with TemporaryDirectory() as folder:
        copy_project(Path(folder))
        os.chdir(folder)
        mutmut = [sys.executable, "-m", "mutmut"]
        subprocess.run([*mutmut, "run"], check=True)
        listing = subprocess.check_output([*mutmut, "results", "--all=true"], text=True)
        fates = dict(line.strip().split(": ") for line in listing.splitlines())
        caught = ("killed", "timeout", "segfault")
        survivors = {change(mutant) for mutant, fate in fates.items() if fate not in caught}
        os.chdir(ROOT)
    record = tomllib.loads((HERE / "survivors.toml").read_text(encoding="utf-8"))
    explained = {mutant for group in record["survivors"] for mutant in group["mutants"]}
    for mutant in sorted(survivors ^ explained):
        print("unexplained" if mutant in survivors else "gone", mutant)
    print(f"{len(fates):,} mutants: {dict(Counter(fates.values()))}")
    return int(survivors != explained)


if __name__ == "__main__":
    sys.exit(main())
