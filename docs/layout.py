"""Hooks for mkdocs. They tell `assets/manual.css` how wide each table and block of code is."""

import re
from html import escape, unescape

from mkdocs.structure.pages import Page

CELL = re.compile(r"<(t[hd])\b([^>]*)>(.*?)</\1>", re.DOTALL)
# A browser would break 1e-9 at its hyphen. The lookahead leaves the inside of a tag alone.
EXPONENT = re.compile(r"\b\d+(?:\.\d+)?e[-+]\d+\b(?![^<>]*>)")
# A long list of numbers may break after these, which mark no thousands.
LIST_COMMA = re.compile(r"(?<=\d),(?=\d)(?!\d{3}(?![\d.]))")
# How many characters fit across a phone, and across a page.
PHONE, PAGE = 48, 100
PADDING = 3
NARROWEST_PROSE = 16


def text_of(markup: str) -> str:
    return unescape(re.sub(r"<[^>]+>", "", markup))


def width_of(cell: str) -> int:
    """The fewest characters across in which the cell is still easy to read."""
    longest_word = max(map(len, cell.split()), default=0)
    return max(longest_word, min(len(cell), NARROWEST_PROSE)) + PADDING


def table(found: re.Match[str]) -> str:
    """Where it would not fit, its rows become cards. So each cell carries its column's heading."""
    rows = [[text_of(cell[3]) for cell in CELL.finditer(row)] for row in found[1].split("</tr>")]
    rows = [row for row in rows if row]
    width = sum(max(map(width_of, column)) for column in zip(*rows, strict=True))
    headings = iter(rows[0] * len(rows))
    cells = CELL.sub(
        lambda cell: (
            f'<{cell[1]}{cell[2]} data-heading="{escape(next(headings))}">{cell[3]}</{cell[1]}>'
        ),
        found[1],
    )
    fits = "phone" if width <= PHONE else "page" if width <= PAGE else "nothing"
    return f'<table class="fits-{fits}">{cells}</table>'


def code(found: re.Match[str]) -> str:
    columns = max(map(len, text_of(found[1]).splitlines()), default=1)
    marked = LIST_COMMA.sub(",<wbr>", found[1])
    return f'<pre style="--columns: {columns}">{marked}</pre>'


def on_page_content(html: str, page: Page, **_: object) -> str:
    if page.file.name == "survey":  # it repeats many flags, and explains none
        page.meta["search"] = {"boost": 0.1}
    html = re.sub(r"<table>(.*?)</table>", table, html, flags=re.DOTALL)
    html = re.sub(r"<pre>(.*?)</pre>", code, html, flags=re.DOTALL)
    return EXPONENT.sub(r'<span class="number">\g<0></span>', html)
