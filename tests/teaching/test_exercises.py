"""Exercises: seeded, tidy, checkable, and with the answer kept apart."""

import json
import re
import shlex
from fractions import Fraction

import pytest

from aucref.teaching import exercise
from aucref.teaching.exercises import SIZES

EVERY_SIZE = [(kind, size) for kind, sizes in SIZES.items() for size in sizes]


def by_hand(columns):
    """The AUC of the sheet as it is printed."""
    first, second, *_ = ([Fraction(cell) for cell in column] for column in columns.values())
    if "label" in columns:
        rows = list(zip(first, second, strict=True))
        credits = [(s > t) + (s >= t) for y, s in rows for z, t in rows if y > z]
        return Fraction(sum(credits), 2 * len(credits))
    x, y = (first, second) if "FPR" in columns else (second, first)
    return sum((x[i] - x[i - 1]) * (y[i] + y[i - 1]) for i in range(1, len(x))) / 2 / x[-1] / y[-1]


@pytest.mark.parametrize(("kind", "size"), EVERY_SIZE)
def test_the_key_solves_the_sheet(kind, size):
    for seed in range(6):
        made = exercise(kind=kind, size=size, seed=seed)
        assert Fraction(1, 2) < made.key.auc == by_hand(made.columns) < 1
        assert not re.search("rows are shown|rounded", made.key.markdown())
        for column in made.columns.values():
            assert len(column) == size + 2 * (kind in ("points", "table"))
            assert all(re.fullmatch(r"\d\d?|0\.\d\d?", cell) for cell in column)
        if kind in ("scores", "ties"):
            labels, scores = made.columns.values()
            has_mixed_tie = len(set(zip(labels, scores, strict=True))) > len(set(scores))
            assert has_mixed_tie == (len(set(scores)) < size) == (kind == "ties")


def test_seeds_differ():
    assert len({str(exercise(seed=seed).columns) for seed in range(20)}) == 20


@pytest.mark.parametrize("kind", SIZES)
def test_the_sheets_command_holds_the_same_problem(run, kind):
    made = exercise(kind=kind, seed=3)
    assert made.command in made.problem.text()
    _, _, *data, _ = shlex.split(made.command)
    result = json.loads(run("explain", *data, "--json").out)
    assert Fraction(result["auc"]["exact"]) == by_hand(made.columns)


def test_the_answer_goes_only_to_the_key(run, tmp_path):
    sheet, key = tmp_path / "sheet.html", tmp_path / "key.md"
    answer = str(by_hand(exercise(seed=1).columns))
    result = run("exercise", "--seed", "1", "--output", sheet, "--key", key)
    assert f"AUC = {answer}" in key.read_text(encoding="utf-8")
    assert answer not in result.out + sheet.read_text(encoding="utf-8")
    assert answer not in run("exercise", "--seed", "1").out
    assert answer not in run("exercise", "--seed", "1", "--json").out


def test_an_unseeded_problem_can_be_made_again(run):
    first = json.loads(run("exercise", "--json").out)
    assert json.loads(run("exercise", "--seed", first["seed"], "--json").out) == first


def test_refusals_write_nothing(run, tmp_path):
    for flags in (
        ["--kind", "essay"],
        ["--size", "3"],
        ["--kind", "table", "--size", "13"],
        ["--output", tmp_path / "a.md", "--key", tmp_path / "a.md"],
        ["--output", tmp_path / "a.doc", "--key", tmp_path / "a.md"],
    ):
        assert run("exercise", *flags).code == 2
    assert not list(tmp_path.iterdir())


def test_verify_accepts_the_answer_and_names_a_slip(run):
    made = exercise(kind="ties", seed=1)
    _, *command, _ = shlex.split(made.command)
    assert run(*command, by_hand(made.columns)).code == 0
    rows = list(zip(*made.columns.values(), strict=True))
    wins = [float(s) > float(t) for y, s in rows for z, t in rows if y > z]
    slipped = run(*command, Fraction(sum(wins), len(wins)), "--json")
    assert slipped.code == 1 and "ties/counted-as-losses" in json.loads(slipped.out)["candidates"]
