"""The HTML lesson, in real Chromium."""

import pytest

from aucref import Curve, explain
from browser import open_page  # noqa: F401

# ruff: noqa: F811
pytestmark = [pytest.mark.needs("chromium", "playwright"), pytest.mark.slow]

# The classroom's five rows, by threshold: TP, FP, TN and FN, and the bars predicted positive.
STOPS = {
    "0.1": ((3, 2, 0, 0), 4),
    "0.8": ((3, 1, 1, 0), 3),
    "0.9": ((1, 0, 2, 2), 1),
    "above all": ((0, 0, 2, 3), 0),
}


def centre(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def on_curve(page, fpr, tpr):
    square = page.locator("#roc rect.frame").bounding_box()
    return square["x"] + fpr * square["width"], square["y"] + (1 - tpr) * square["height"]


def assert_shows(page, threshold, stops=STOPS):
    """The matrix, the point and the distributions, as they are drawn on the screen."""
    (tp, fp, tn, fn), bars_called = stops[threshold]
    assert page.inner_text("#threshold") == threshold
    counts = [int(page.inner_text(f"#{name}")) for name in ("tp", "fp", "tn", "fn")]
    assert counts == [tp, fp, tn, fn]
    assert centre(page.locator("#point")) == pytest.approx(on_curve(page, fp / 2, tp / 3), abs=1.5)
    shade = page.locator("#called").bounding_box()
    ends = shade["x"], shade["x"] + shade["width"]
    bars = [centre(bar)[0] for bar in page.locator(".positive, .negative").all()]
    assert sum(ends[0] < x < ends[1] for x in bars) == bars_called
    assert min(abs(centre(page.locator("#cut"))[0] - end) for end in ends) < 1.5


@pytest.fixture
def lesson(run, tmp_path, open_page):
    def lesson(*flags, **size):
        path = tmp_path / "lesson.html"
        assert run("explain", "classroom/tied-scores", "--output", path, *flags).code == 0
        return open_page(path, **size)

    return lesson


def test_the_keyboard_moves_everything_together(lesson):
    page = lesson()
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.id") == "slider"
    keys = "Home", "ArrowRight", "ArrowRight", "End", "ArrowLeft"
    for key, threshold in zip(keys, ["0.1", "0.8", "0.9", "above all", "0.9"], strict=True):
        page.keyboard.press(key)
        assert_shows(page, threshold)
    assert page.get_attribute("#slider", "aria-valuetext").startswith("0.9: TPR = 1/3")


def test_the_mouse_moves_it_on_the_slider_and_in_both_pictures(lesson):
    page = lesson()
    page.locator(".explorer").scroll_into_view_if_needed()
    slider = page.locator("#slider").bounding_box()
    page.mouse.click(slider["x"] + slider["width"] - 3, slider["y"] + slider["height"] / 2)
    assert_shows(page, "above all")
    page.mouse.move(*on_curve(page, 0.05, 0.35))
    assert_shows(page, "above all")  # hovering moves nothing
    page.mouse.down()
    assert_shows(page, "0.9")
    page.mouse.move(*on_curve(page, 0.5, 0.95), steps=3)
    page.mouse.up()
    assert_shows(page, "0.8")
    scores = page.locator("#scores rect.frame").bounding_box()
    page.mouse.click(scores["x"] + 5, scores["y"] + 50)
    assert_shows(page, "0.1")
    page.keyboard.press("ArrowRight")  # and the keyboard carries on from there
    assert_shows(page, "0.8")


def test_lower_is_positive_shades_the_other_side_and_fits_a_phone(lesson):
    page = lesson("--lower-is-positive", width=360)
    stops = {"below all": ((0, 0, 2, 3), 0), "0.1": ((0, 1, 1, 3), 1), "0.8": ((2, 2, 0, 1), 3)}
    page.press("#slider", "Home")
    for threshold in stops:
        assert_shows(page, threshold, stops)
        page.keyboard.press("ArrowRight")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_users_text_stays_text(tmp_path, open_page):
    text = "</script><img src=x><!--"
    curve = Curve.from_confusions(tp=[1], fp=[0], tn=[1], fn=[1], thresholds=[text])
    explain(curve, title=f"</title>{text}").save(tmp_path / "lesson.html")
    page = open_page(tmp_path / "lesson.html")
    assert page.inner_text("h1") == page.title() == f"</title>{text}"
    assert page.inner_text("#threshold") == text
    assert page.locator("img").count() == 0
