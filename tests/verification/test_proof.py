"""The proof holds, and it fails when it should. Each fault is planted in a copy of the checkout."""

import importlib
import os
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

import aucref

REFERENCE = Path(__file__).resolve().parents[2] / "reference"
needs_prover = pytest.mark.needs("why3", "z3")

ENSURES = "    #@ ensures result == auc(scores, labels, weights)\n"
REQUIRES = "is_sample(scores, labels, weights)"
TRAPEZOID = "(left_height + true_positives)"
MIDRANK = "(first_rank + last_rank)"
IS_TIED = "scores[order[stop]] == scores[order[start]]"
LAST_CALL = "    #@ call all_pairs_counted"
STEP = "            stop += 1\n"
TIE = "                ties += weights[negative]\n"


def prove(*arguments, reference=REFERENCE, **environment):
    command = [sys.executable, reference / "proofs" / "prove.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


@pytest.fixture
def plant(tmp_path):
    """Replaces the last `old` in one part of the proof, and proves that part."""
    for folder in ("proofs", "aucref/methods"):
        shutil.copytree(REFERENCE / folder, tmp_path / folder)

    def plant(part, old, new, *, only=None, **environment):
        (path,) = [*tmp_path.glob(f"proofs/{part}.mlw"), *tmp_path.glob(f"aucref/*/{part}.py")]
        before, found, after = path.read_text(encoding="utf-8").rpartition(old)
        assert found == old
        path.write_text(before + new + after, encoding="utf-8")
        return prove("--only", only or part, reference=tmp_path, **environment)

    return plant


@needs_prover
def test_the_proof(tmp_path):
    run = prove(HOME=str(tmp_path))
    assert run.returncode == 0, run.stdout + run.stderr
    assert run.stdout.endswith("Proved, for every n.\n")
    assert all(f"{method}.py" in run.stdout for method in ("trapezoid", "pairwise", "ranks"))


def test_without_a_prover_nothing_is_claimed():
    run = prove(PATH="")
    assert run.returncode == 2
    assert run.stdout.startswith("The proof did not run.")


@pytest.mark.parametrize(
    ("method", "core"), [("trapezoid", "sweep"), ("pairwise", "count_pairs"), ("ranks", "rank_sum")]
)
def test_auc_returns_what_the_proved_function_does(method, core, monkeypatch):
    module = importlib.import_module(f"aucref.methods.{method}")
    proved = REFERENCE / "aucref" / "methods" / f"{method}.py"
    assert Path(getattr(module, core).__code__.co_filename).read_bytes() == proved.read_bytes()
    monkeypatch.setattr(module, core, lambda *_: (17, 19))
    assert aucref.auc([0, 1], [1, 2], method=method) == Fraction(17, 19)


BUGS = {
    "trapezoid: a tie counts 0": (TRAPEZOID, "2 * left_height"),
    "trapezoid: a tie counts 1": (TRAPEZOID, "2 * true_positives"),
    "trapezoid: no tie grouping": (IS_TIED, "stop == start"),
    "trapezoid: tie groups capped": (IS_TIED, f"{IS_TIED} and stop - start < 1000"),
    "trapezoid: negatives unweighted": ("false_positives += weights[row]", "false_positives += 1"),
    "trapezoid: index past the end": ("while stop < len", "while stop <= len"),
    "trapezoid: endless loop": (STEP, ""),
    "trapezoid: no variant": ("            #@ variant len(order) - stop\n", ""),
    "trapezoid: false in the loop": (STEP, f"{STEP}            #@ assert False\n"),
    "trapezoid: false at the end": ("    return", "    #@ assert False\n    return"),
    "pairwise: a tie counts 0": (TIE, TIE.replace("weights[negative]", "0")),
    "pairwise: a tie counts 1": (TIE, TIE.replace("ties", "wins")),
    "pairwise: wrong denominator": ("weights, 0)", "weights, 1)"),
    "pairwise: a weak helper": (
        "ensures lists_class(result, labels, wanted, len(labels))",
        "ensures True",
    ),
    "pairwise: a helper never to be called": ("len(labels) == len(weights)", "False"),
    "pairwise: false in the loop": (TIE, f"{TIE}                #@ assert False\n"),
    "pairwise: false at the end": ("    return", "    #@ assert False\n    return"),
    "ranks: minimum rank": (MIDRANK, "2 * first_rank"),
    "ranks: maximum rank": (MIDRANK, "2 * last_rank"),
    "ranks: no tie grouping": (IS_TIED, "stop == start"),
    "ranks: tie groups capped": (IS_TIED, f"{IS_TIED} and stop - start < 1000"),
    "ranks: false in the loop": (STEP, f"{STEP}            #@ assert False\n"),
    "ranks: false at the end": ("    return", "    #@ assert False\n    return"),
    "lemmas: a false lemma": ("(n1 - n0) * (p0 + p1)", "(n1 - n0) * (p1 + p1)"),
    "sums: circular induction": ("sum_zero f (n - 1)", "sum_zero f n"),
}


@pytest.mark.slow
@needs_prover
@pytest.mark.parametrize("bug", BUGS)
def test_a_planted_bug_breaks_the_proof(bug, plant):
    run = plant(bug.split(":")[0], *BUGS[bug])
    assert run.returncode == 1
    assert "Unproved: " in run.stdout, "the prover must be the one to object"


@pytest.mark.slow
@needs_prover
def test_a_harmless_change_does_not(plant):
    assert plant("trapezoid", TRAPEZOID, "(true_positives + left_height)").returncode == 0


@needs_prover
@pytest.mark.parametrize(
    ("part", "old", "new"),
    [
        ("ranks", "#@ variant len(order) - stop", "#@ variant len(order) -"),
        ("ranks", "#@ variant len(order) - stop", "#@ variant len(order) - stpo"),
        ("trapezoid", "start = stop", "start = stop + 0 * row"),  # set inside the inner loop
    ],
)
def test_what_why3_cannot_read_is_not_proved(part, old, new, plant):
    run = plant(part, old, new)
    assert (run.returncode, run.stdout.splitlines()[-1]) == (1, "Not proved.")


@needs_prover
@pytest.mark.parametrize("part", ["words", "python"])
def test_the_definition_cannot_be_hidden_by_another(part, plant):
    run = plant(part, "\nend", "\n  predicate is_sample (a b c: 'a) = false\nend", only="ranks")
    assert run.returncode == 1
    assert "is_sample" in run.stdout and "already defined" in run.stdout


CHEATS = [
    ("ranks", ENSURES, "", "has no contract"),
    ("pairwise", "    #@ ensures lists_class", "    #@ requires lists_class", "has no contract"),
    ("ranks", ENSURES, "    #@ ensures True\n", "the contract of rank_sum"),
    ("pairwise", REQUIRES, "False", "the contract of count_pairs"),
    ("pairwise", ENSURES, f"{ENSURES}    #@ requires len(labels) < 9\n", "the contract of"),
    ("ranks", "labels: list[int], weights", "weights: list[int], labels", "the contract of"),
    ("ranks", LAST_CALL, f"    #@ assume False\n{LAST_CALL}", "must be one of"),
    ("ranks", LAST_CALL, f"    #@ axiom oops: False\n{LAST_CALL}", "must be one of"),
    ("ranks", "start = stop", "start = stop  #@ assume False", "must be one of"),
    ("ranks", LAST_CALL, "    #@ call append", "only a lemma"),
    ("ranks", "# fmt: off", "#@ axiom oops: False", "would go unread"),
    ("lemmas", "\nend", "\n  axiom oops: false\nend", "'axiom' would bring in"),
    ("sums", "= ()", "= assume { false }", "'assume' would bring in"),
    ("lemmas", "\nend", "\n  val ghost oops () : unit ensures { false }\nend", "'val' would"),
    ("python", "\nend", "\n  use export random.Random\nend", "'use' would bring in"),
    ("definition", "\nend", "\n  axiom oops: false\nend", "a trusted file has changed"),
    ("lists", "len result = 0", "false", "a trusted file has changed"),
    ("trapezoid", "#@ ensures", "# @ ensures", "mistyped"),
    ("trapezoid", "#@ invariant", "# invariant", "mistyped"),
    ("trapezoid", "#@ invariant", "#@ invarient", "must be one of"),
    ("pairwise", "return total", "return total + 0 * row", "loop variable row"),
    ("pairwise", "for j in", "for i in", "loop variable i"),
    ("ranks", IS_TIED, "scores[order[stop]] - scores[order[start]] < 1", "only be compared"),
    ("ranks", "last_rank += weights[row]", "weights[row] = 0", "Assign is outside"),
    ("ranks", STEP, f"{STEP}            assert False\n", "Assert is outside"),
    ("ranks", "    start = 0\n", "    start = 0\n    order = labels\n", "order is redefined"),
    ("ranks", "# fmt: off", "def rank_sum(*rows):\n    return 1, 2", "rank_sum is redefined"),
    ("ranks", "# fmt: off", "def sorted(rows, key):\n    return rows", "sorted is redefined"),
    ("ranks", "* negatives\n", "* negatives\nrank_sum = max\n", "could replace"),
    ("ranks", "* negatives\n", "* negatives\nfrom other import rank_sum\n", "could replace"),
    ("ranks", "# fmt: off", "@staticmethod", "rank_sum is decorated"),
    ("ranks", "def area", "@staticmethod\ndef area", "area is decorated"),
    ("ranks", "*rank_sum(scores, labels, weights, order)", "1, 2", "area is trusted"),
    ("trapezoid", ", reverse=True", "", "area is trusted"),
    ("pairwise", "raise InputError", "return Fraction", "area is trusted"),
]


@pytest.mark.parametrize(("part", "old", "new", "objection"), CHEATS)
def test_a_proof_that_would_mean_less_is_refused_unread(part, old, new, objection, plant):
    run = plant(part, old, new, PATH="")
    assert run.returncode == 1
    assert objection in run.stdout
