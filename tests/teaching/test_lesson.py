"""The worked solution: what it prints must itself add up."""

import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import aucref
from aucref import Curve, InputError, UndefinedError, explain
from aucref.teaching.solution import band
from aucref.teaching.working import Working

LABELS, SCORES = [1, 0, 1, 1, 0], [0.9, 0.8, 0.8, 0.8, 0.1]


def tables(lesson):
    """Each Markdown table, as rows of cells by heading."""
    found = []
    for block in lesson.markdown().split("\n\n"):
        if block.startswith("|"):
            header, _, *rows = (line[2:-2].split(" | ") for line in block.splitlines())
            found.append([dict(zip(header, row, strict=True)) for row in rows])
    return found


def total(rows, heading):
    return sum(Fraction(row[heading]) for row in rows)


def calculated(text):
    """Printed arithmetic, done as a reader would."""
    python = re.sub(r"\d+([/.]\d+)?", r"F('\g<0>')", text).replace("½", "F(1, 2)")
    return eval(python.translate(str.maketrans("×÷−", "*/-")), {"F": Fraction})


def test_the_classroom_case_step_by_step():
    _, thresholds, pieces, grid, ranks, answers = tables(explain(LABELS, SCORES))
    assert [" ".join(row.values()) for row in thresholds] == [
        "above all 0 0 2 3 0 0",
        "0.9 1 0 2 2 1/3 0",
        "0.8 3 1 1 0 1 1/2",
        "0.1 3 2 0 0 1 1",
    ]
    assert [(row["piece"], row["area"]) for row in pieces] == [
        ("trapezoid", "1/3"),
        ("rectangle", "1/2"),
    ]
    assert [row["0.8"] + row["0.1"] for row in grid] == ["winwin", "tiewin", "tiewin"]
    assert [row["midrank"] for row in ranks] == ["1", "3", "5"]
    assert list(answers[0].values()) == ["5/6"] * 3


CENTS = [Decimal("0.25"), Decimal("1.3"), 2]
weights = st.sampled_from([[1], [1, 2, 7], [Fraction(1, 2), Fraction(2, 3), 3], CENTS])
rows = weights.flatmap(
    lambda sizes: st.lists(
        st.tuples(st.booleans(), st.integers(0, 6), st.sampled_from(sizes)), min_size=2, max_size=25
    )
).filter(lambda rows: len({row[0] for row in rows}) == 2)


@given(rows)
def test_every_printed_sum_is_right_and_meets_the_definition(rows):
    pairs = [(s - t, Fraction(v * w)) for y, s, v in rows for z, t, w in rows if y and not z]
    wins, ties, losses = (sum(w for gap, w in pairs if np.sign(gap) == at) for at in (1, 0, -1))
    auc = (wins + Fraction(ties, 2)) / (wins + ties + losses)
    labels, scores, weights = zip(*rows, strict=True)
    lesson = explain(labels, scores, sample_weight=weights)
    _, _, pieces, grid, ranks, _ = tables(lesson)
    assert lesson.auc == total(pieces, "area") == auc
    assert all(calculated(row["width × height"]) == Fraction(row["area"]) for row in pieces)
    assert [total(grid, name) for name in ("wins", "ties", "losses")] == [wins, ties, losses]
    formulas = re.findall(r"^> (.*?)(?: ≈ \d\.\d+)?$", lesson.markdown(), re.M)
    results = []
    for formula in formulas:
        sides = [side for side in formula.split(" = ") if not re.search("[A-Za-z]", side)]
        [result] = set(map(calculated, sides))
        results.append(result)
    rank_sum = total(ranks, "midrank × positives")
    assert results == [auc, wins + ties + losses, auc, rank_sum, wins + Fraction(ties, 2), auc, auc]


@pytest.mark.parametrize("way", ["by_area", "by_pairs", "by_ranks"])
def test_a_slip_in_any_one_way_is_caught(monkeypatch, way):
    monkeypatch.setattr(Working, way, Fraction(2, 3))
    with pytest.raises(AssertionError, match="a bug in aucref"):
        explain(LABELS, SCORES)


def test_the_bands_and_their_edges():
    edges = {
        "1": "perfect", "0.99999": "excellent", "0.9": "excellent", "0.89999": "good",
        "0.8": "good", "0.7": "fair", "0.69999": "poor", "0.50001": "poor", "0.5": "chance",
        "0.49999": "worse than chance", "0": "worse than chance",
    }  # fmt: skip
    assert {text: band(Fraction(text)) for text in edges} == edges
    assert "would give 1 − AUC = 5/6" in explain(LABELS, np.negative(SCORES)).markdown()


def test_long_input_is_abridged_and_says_so():
    # The positive at 2k + 1 beats k + 1 negatives: 500,500 wins.
    text = explain([0, 1] * 1000, range(2000)).text()
    assert "24 of 2,000 rows" in text and "6 of 1,000 columns" in text
    assert "= 1001/2000" in text and len(text.splitlines()) < 250
    assert "rows are shown" not in explain([0, 1] * 20, range(40), max_rows=41).text()


@pytest.mark.parametrize(
    ("points", "note"),
    [
        ([("0.33", "0.67")], "0.33 may stand for 1/3.*AUC = 2/3"),
        ([("0.04", "0.2413793103448276")], "may stand for 7/29"),
        ([(Fraction(0.2), "0.4"), ("0.6", "0.8")], "the float 0.2 may stand for 1/5.*AUC = 16/25"),
        ([("0.1234", "0.9001")], "look rounded"),
    ],
)
def test_rounded_points_get_a_note_and_no_sample(points, note):
    curve = Curve.from_points(points)
    lesson = explain(curve)
    assert re.search(note, lesson.markdown()) and "P = N = 1" in lesson.markdown()
    assert lesson.auc == curve.area


@pytest.mark.parametrize(
    "points",
    [
        [("0.3", "0.7")],
        [("1/3", "2/3")],
        [("0.125", "0.75")],
        [("0.04", "0.5"), ("0.14", "0.6"), ("0.56", "1")],
        [("1/1001", "5/7919")],
    ],
)
def test_exact_points_get_no_note(points):
    assert "rounded" not in explain(Curve.from_points(points)).text()


@pytest.mark.parametrize(
    ("scores", "weights"),
    [
        ([np.inf, -np.inf, 0.0], None),
        ([10**5000, 1, 2], None),
        ([3, 1, 2], [1e-300, 1e300, 0.1]),
        (np.longdouble([3, 1, 2]), None),
    ],
)
def test_extremes_render_in_every_format(scores, weights):
    lessons = explain([1, 0, 0], scores, sample_weight=weights), explain([1, 0, 0], [3, 1, 2])
    for form in ("text", "markdown", "latex", "html"):
        text, plain = (getattr(lesson, form)() for lesson in lessons)
        assert "AUC = 1" in text and "NaN" not in text
        assert len(text) - len(plain) < 5_470  # a long number is not spelled out each time


def test_decimal_weights_are_shown_as_decimals():
    text = explain([1, 0, 1], [3, 2, 1], sample_weight=[Decimal("74352.18"), 2, 1]).text()
    assert "P = 74353.18 positives" in text and "= 148704.36 + 0 + 2 = 148706.36 =" in text
    assert "3717609/50" not in text


def test_the_grid_keeps_only_the_digits_that_tell_scores_apart():
    scores = [0.9999987654321, 0.9999912345678, 1.23456789012e-30, -0.5]
    levels, _, _, grid, _, _ = tables(explain([1, 0, 0, 0], scores))
    assert list(grid[0])[1:4] == ["0.999991…", "1.234…e-30", "-0.5"]
    assert grid[0][""] == "0.999998…" and levels[0]["score"] == "0.9999987654321"


@pytest.mark.parametrize(
    ("labels", "side", "first"),
    [(["2", "10"], "below", "lowest"), ([0.9, 0.1], "above", "highest")],
)
def test_a_table_is_explained_in_its_own_direction(labels, side, first):
    curve = Curve.from_confusions(tp=[1, 3], fp=[0, 1], tn=[2, 1], fn=[2, 0], thresholds=labels)
    text = explain(curve).markdown()
    assert f"at or {side} the threshold" in text and f"next {first} scores" in text


@pytest.mark.parametrize("step", [1e-7, 1e-15])
def test_scores_near_one_get_an_axis_that_tells_them_apart(step):
    html = explain([0, 1] * 20, 1 - step * np.arange(1, 41)).html()
    labels = re.findall(r'y="313.0">(.*?)<', html)
    assert len(set(labels)) == len(labels) > 1 and all(text[:6] == "0.9999" for text in labels)


def test_narrow_floats_are_shown_as_typed():
    assert tables(explain(LABELS, np.float32(SCORES)))[0][0]["score"] == "0.9"


def test_jupyter_gets_a_fragment_without_scripts():
    lesson = explain(LABELS, SCORES, title="<b>$x$")
    html = lesson._repr_html_()
    assert "<svg" in html and "&lt;b&gt;" in html
    assert "<script" not in html and "<html" not in html
    assert lesson._repr_markdown_().startswith("# &#60;b&#62;&#36;x")
    assert str(lesson) == lesson.text().rstrip()


def test_bad_arguments():
    curve = aucref.roc_curve(LABELS, SCORES)
    for call in (
        lambda: explain([(0, 0), (1, 1)]),
        lambda: explain(curve, pos_label=1),
        lambda: explain(curve, max_rows=1),
        lambda: explain(curve).save("lesson.docx"),
    ):
        with pytest.raises(InputError):
            call()
    with pytest.raises(UndefinedError):
        explain([1, 1], [1, 2])
