"""The HTML lesson, in real Chromium."""

import re

import numpy as np
import pytest

from aucref import Curve, explain
from browser import VIEWS, clipped, open_page, set_view  # noqa: F401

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
    page.locator(".explorer").first.scroll_into_view_if_needed()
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


def test_a_tables_picture_and_its_slider_use_the_same_names(tmp_path, open_page):
    counts = {"tp": [1, 3], "fp": [0, 2], "tn": [5, 3], "fn": [3, 1]}
    explain(Curve.from_confusions(**counts, thresholds=["0.75", "0.5"])).save(tmp_path / "a.html")
    page = open_page(tmp_path / "a.html")
    page.press("#slider", "Home")
    for threshold in ("0.5", "0.75"):
        page.keyboard.press("ArrowRight")
        assert page.inner_text("#threshold") == threshold
        tick = page.locator("#scores").get_by_text(threshold, exact=True)
        assert centre(tick)[0] == pytest.approx(centre(page.locator("#cut"))[0], abs=1.5)
    assert "step" not in page.locator("#scores").text_content()


def test_users_text_stays_text(tmp_path, open_page):
    text = "</script><img src=x><!--"
    curve = Curve.from_confusions(tp=[1], fp=[0], tn=[1], fn=[1], thresholds=[text])
    explain(curve, title=f"</title>{text}").save(tmp_path / "lesson.html")
    page = open_page(tmp_path / "lesson.html")
    assert page.inner_text("h1") == page.title() == f"</title>{text}"
    assert page.inner_text("#threshold") == text
    assert page.locator("img").count() == 0


def test_after_back_the_slider_and_the_pictures_agree(lesson):
    page = lesson()
    page.press("#slider", "End")
    page.goto("about:blank")
    page.go_back()
    assert_shows(page, list(STOPS)[int(page.input_value("#slider"))])


def test_on_a_phone_a_swipe_scrolls_a_tap_chooses_and_the_matrix_stays_in_view(lesson):
    page = lesson(width=390, height=660, has_touch=True, is_mobile=True)
    page.locator("#roc").scroll_into_view_if_needed()
    for part in ("#slider", "#tn", "#roc"):
        box = page.locator(part).bounding_box()
        assert 0 <= box["y"] <= 661 - box["height"]
    page.touchscreen.tap(*on_curve(page, 0.02, 0.33))
    assert_shows(page, "0.9")
    (x, y), before = on_curve(page, 0.9, 0.5), page.evaluate("scrollY")
    touch = page.context.new_cdp_session(page)
    for kind, down in ("touchStart", 0), ("touchMove", 30), ("touchMove", 60):
        finger = [{"x": x, "y": y + down}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": finger})
    page.wait_for_function(f"scrollY < {before}")
    assert page.inner_text("#threshold") == "0.9"


@pytest.mark.parametrize("picture", ["#scores", "#roc"])
def test_on_a_phone_held_sideways_the_matrix_is_beside_the_picture(lesson, picture):
    page = lesson(width=740, height=320, has_touch=True, is_mobile=True)
    page.locator(picture).scroll_into_view_if_needed()
    for part in ("#slider", "#tn", picture):
        box = page.locator(part).bounding_box()
        assert -1 <= box["y"] <= 321 - box["height"]


def test_the_matrix_says_which_way_is_the_truth(lesson):
    rows = lesson().locator(".controls tr").all_inner_texts()
    assert [row.split("\t")[0] for row in rows[1:]] == ["actual positive", "actual negative"]
    assert rows[0].split("\t")[1:] == ["predicted positive", "predicted negative"]


def test_the_share_of_positives_moves_one_area_and_not_the_other(lesson):
    page = lesson()
    assert page.inner_text("#percent") == "60% (as here)"
    assert page.inner_text("#average-precision") == f"{1 / 3 + 2 / 3 * 3 / 4:.4f}"
    # A third of the recall comes at precision 1. The rest comes with half of the negatives.
    for key, share in ("Home", 0.01), ("End", 0.9), ("ArrowLeft", 0.75):
        page.press("#share", key)
        precision = share / (share + (1 - share) / 2)
        assert page.inner_text("#percent") == f"{share:.0%}"
        assert page.inner_text("#roc-auc") == "0.8333"
        assert page.inner_text("#average-precision") == f"{1 / 3 + 2 / 3 * precision:.4f}"
        height = page.evaluate("document.getElementById('steps-line').points[3].y")
        assert 1 - height / 300 == pytest.approx(precision, abs=1e-4)


def brightness(page, selector, name):
    colour = page.eval_on_selector(selector, f"element => getComputedStyle(element).{name}")
    return np.mean([float(part) for part in re.findall(r"[\d.]+", colour)[:3]]) / 255


@pytest.mark.parametrize("forced", ["none", "active"])
def test_the_threshold_shows_in_the_dark(lesson, forced):
    page = lesson(color_scheme="dark", forced_colors=forced)
    assert brightness(page, "main", "backgroundColor") < 0.2
    assert min(brightness(page, "#cut", "stroke"), brightness(page, "#roc text", "fill")) > 0.8


def test_on_paper_there_is_no_slider_and_headings_repeat(lesson):
    page = lesson()
    set_view(page, "A4")
    assert page.locator("input").count() == 2 and not page.locator("input:visible").count()
    for table in page.locator("table:visible").all():  # a browser repeats such a group on each page
        display = table.locator("thead").evaluate("head => getComputedStyle(head).display")
        assert display == "table-header-group"


def untidy(path, scores):
    random = np.random.default_rng(0)
    rows = [f"{at % 3 // 2},{scores(random)},{random.uniform(1, 900):.2f}" for at in range(300)]
    path.write_text("\n".join(["label,score,w", *rows]))
    return path


def test_nothing_is_clipped_in_any_view(run, tmp_path, open_page):
    usual = untidy(tmp_path / "usual.csv", lambda random: random.random())
    tiny = untidy(tmp_path / "tiny.csv", lambda random: -random.random() * 1e-300)
    near_one = untidy(tmp_path / "near.csv", lambda random: 1 - random.random() * 1e-12)
    commands = [
        ["explain", "classroom/tied-scores", "--output"],
        ["explain", usual, "--score", "score", "--weight", "w", "--output"],
        ["explain", tiny, "--score", "score", "--output"],
        ["explain", near_one, "--score", "score", "--accept", "confidence", "--output"],
        ["explain", "--points", "0.04,0.2413793103448276 0.33,0.9", "--output"],
        ["exercise", "--kind", "points", "--seed", "7", "--key"],
        ["exercise", "--kind", "table", "--seed", "7", "--output"],
    ]
    for command in commands:
        assert run(*command, tmp_path / "page.html").code == 0
        assert not clipped(open_page(tmp_path / "page.html")), command


@pytest.mark.parametrize(
    ("style", "views"),
    [
        (".table { width: 5rem; overflow-x: auto; container-type: normal !important }", [*VIEWS]),
        (".formula { width: 0; overflow-wrap: anywhere }", [*VIEWS]),
        ("@media print { .table table { width: 60rem } }", ["A4"]),
        (".formula { white-space: pre !important }", ["phone"]),
    ],
)
def test_the_check_sees_what_is_clipped(lesson, style, views):
    page = lesson()
    page.add_style_tag(content=style)
    assert list(clipped(page)) == views
