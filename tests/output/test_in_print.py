"""Every cell of a page reaches the paper, in both browsers, and a grid stays a grid."""

from pathlib import Path

import pytest

from browser import (  # noqa: F401
    clipped,
    firefox,
    lost_in_print,
    open_page,
    printed_by_chromium,
    printed_by_firefox,
    set_view,
    stranded_headings,
)

# ruff: noqa: F811
pytestmark = [
    pytest.mark.needs("chromium", "playwright", "firefox-esr", "marionette_driver", "pdftotext"),
    pytest.mark.slow,
]
CANCER = Path(__file__).parents[2] / "examples" / "breast-cancer.csv"
ONE_MODEL = CANCER, "--label", "malignant", "--score", "logistic_regression"
TWO_MODELS = *ONE_MODEL, "--score", "nearest_neighbours"
LESSONS = {
    "a key of 24 rows": ["exercise", "--kind", "scores", "--size", 24, "--seed", 1, "--key"],
    "a key of 60 rows": ["exercise", "--kind", "ties", "--size", 60, "--seed", 2, "--key"],
    "a key to a table": ["exercise", "--kind", "table", "--size", 12, "--seed", 3, "--key"],
    "a lesson": ["explain", *ONE_MODEL, "--output"],
    "a long lesson": ["explain", *ONE_MODEL, "--max-rows", 200, "--output"],
}
REPORTS = {
    "a study": ["report", *TWO_MODELS, "--threshold", 0.5, "--output"],
    "a check": ["check", "released.faulty:auc", "--quick", "--output"],
}


@pytest.fixture
def written(run, tmp_path, monkeypatch):
    def written(command):
        monkeypatch.chdir(Path(__file__).parents[1])
        assert run(*command, tmp_path / "page.html").code == (command[0] == "check")
        return tmp_path / "page.html"

    return written


@pytest.mark.parametrize("name", LESSONS | REPORTS)
def test_the_paper_has_every_cell(name, written, open_page, firefox):
    path = written((LESSONS | REPORTS)[name])
    page = open_page(path)
    for pdf in (printed_by_chromium(page), printed_by_firefox(firefox, path)):
        assert not lost_in_print(page, pdf)
        assert not stranded_headings(page, pdf)
    assert not clipped(page)


def test_a_table_that_does_not_print_is_noticed(written, open_page, firefox):
    path = written(LESSONS["a key of 24 rows"])
    page = open_page(path)
    path.write_text(path.read_text("utf-8") + "<style>.grid { display: none }</style>", "utf-8")
    assert "loss" in lost_in_print(page, printed_by_firefox(firefox, path))


@pytest.mark.parametrize("name", LESSONS)
def test_the_grid_of_pairs_stays_a_grid(name, written, open_page):
    page = open_page(written(LESSONS[name]))
    for view in ("desktop", "phone", "A4"):
        set_view(page, view)
        blocks = page.locator(".grid table:visible").all()
        assert blocks
        for block in blocks:
            headings, cells = (
                block.locator(each).evaluate_all("all => all.map(c => c.offsetLeft)")
                for each in ("thead th:visible", "tbody tr:last-child td")
            )
            assert headings == cells == sorted(set(cells))
            assert block.evaluate("table => parseFloat(getComputedStyle(table).fontSize)") > 11
