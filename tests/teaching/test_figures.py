"""The figures: what is drawn, and how it is saved."""

import sys

import numpy as np
import pytest

from aucref import Curve, InputError, explain, roc_curve
from aucref.teaching import plot_curve, plot_curves, plot_distributions, plot_pairs, save_curves
from aucref.teaching.geometry import outline, rates

pytestmark = pytest.mark.needs("matplotlib")
CURVE = roc_curve([1, 0, 1, 1, 0], [0.9, 0.8, 0.8, 0.8, 0.1])


@pytest.fixture
def ax():
    from matplotlib.figure import Figure

    return Figure().subplots()


def texts(holder):
    return [text.get_text() for text in holder.texts]


def test_the_curve_has_its_diagonal_and_its_pieces(ax):
    assert plot_curve(CURVE, ax=ax) is ax
    diagonal, line = (line.get_xydata().tolist() for line in ax.lines)
    assert diagonal == [[0, 0], [1, 1]]
    assert line == [[0, 0], [0, 1 / 3], [0.5, 1], [1, 1]]
    assert texts(ax) == ["chance", "trapezoid\n1/3", "rectangle\n1/2"]


def test_the_grid_has_each_pairs_credit(ax):
    plot_pairs(CURVE, ax=ax)
    assert texts(ax) == ["1", "1", "½", "1", "½", "1"]
    assert texts(ax.get_legend()) == ["wins: 4", "ties: 2", "losses: 0"]


def test_the_distributions_are_shares_of_each_class(ax):
    plot_distributions(CURVE, ax=ax)
    heights = [bar.get_height() for bar in ax.patches]
    assert heights == pytest.approx([0, 2 / 3, 1 / 3, -1 / 2, -1 / 2, 0])


def test_models_differ_in_grey_and_their_names_stay_text(ax):
    names = ["_hidden", r"$\frac{$", "c"]
    plot_curves(dict.fromkeys(names, CURVE), ax=ax)
    ax.figure.draw_without_rendering()
    assert texts(ax.get_legend()) == [f"{name} (AUC 0.8333)" for name in names]
    assert len({str(line._unscaled_dash_pattern) for line in ax.lines[1:]}) == 3


def test_a_long_curve_is_thinned_but_keeps_its_shape():
    # A long run up, a long staircase, and one jump across.
    labels = [1] * 20_000 + [0, 1] * 20_000 + [0] * 5_000
    curve = roc_curve(labels, [*range(60_000, 0, -1), *[0] * 5_000])
    fpr, tpr = outline(curve)
    assert len(fpr) <= 8_002 < len(rates(curve)[0])
    assert (fpr[-2:].tolist(), tpr[-2:].tolist()) == ([0.8, 1], [1, 1])
    assert np.trapezoid(tpr, fpr) == pytest.approx(0.8, abs=1e-4)


@pytest.mark.parametrize(
    ("name", "start"), [("a.png", b"\x89PNG"), ("a.SVG", b"<?xml"), ("a.pdf", b"%PDF")]
)
def test_each_format_is_saved_alike_every_time(tmp_path, name, start):
    contents = []
    for _ in range(2):
        save_curves({"model": CURVE}, tmp_path / name)
        contents.append((tmp_path / name).read_bytes())
    assert contents[0].startswith(start) and contents[0] == contents[1]
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "arguments",
    [
        ([0, 1], [1, 1]),
        ([1, 0], [1, 2]),
        ([0, 1] * 20, [np.inf, *range(39)]),
        ([0, 1] * 20, [2**70 + step for step in range(40)]),
        ([0, 1] * 20, np.arange(40) * 1e-320),
        (Curve.from_points([("1e-30", "0.5"), ("2e-30", "0.6"), ("3e-30", "0.7")]),),
        (
            Curve.from_points(
                [("0.5", "0.5"), (f"0.5{'0' * 30}1", "0.6"), (f"0.5{'0' * 30}2", "1")]
            ),
        ),
    ],
)
def test_awkward_curves_are_drawn(tmp_path, arguments):
    explain(*arguments).save_figure(tmp_path / "a.png", panels=["curve", "pairs", "distributions"])
    assert (tmp_path / "a.png").stat().st_size > 10_000


def test_refusals_leave_what_was_there(tmp_path, monkeypatch):
    with pytest.raises(InputError, match=r"\.png, \.svg or \.pdf"):
        save_curves({"a": CURVE}, tmp_path / "a.jpg")
    path = tmp_path / "a.png"
    path.write_text("old")
    with pytest.raises(InputError, match="from 1 to 30 curves"):
        save_curves(dict.fromkeys(map(str, range(31)), CURVE), path)
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    with pytest.raises(InputError, match="need matplotlib"):
        save_curves({"a": CURVE}, path)
    assert path.read_text() == "old"
