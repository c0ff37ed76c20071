"""Real headless Chromium and Firefox, for the pages that aucref writes.

Import the fixture, and mark the test `needs("chromium", "playwright")`:

    from browser import clipped, open_page  # noqa: F401

    assert not clipped(open_page(path))
"""

import base64
import re
import shutil
import subprocess
import unicodedata
from collections import Counter

import pytest

BROWSERS = {}  # by test module
# Without these, Chromium tries to reach its makers at every start.
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
# By name: the width in pixels, the medium and the colours. A4 has 178 mm between its margins.
VIEWS = {
    "desktop": (1280, "screen", "light"),
    "phone": (390, "screen", "light"),
    "dark": (1280, "screen", "dark"),
    "A4": (672, "print", "light"),
}
# Every word in the chosen elements must lie inside the page, its own cell and each box that hides
# or scrolls what overflows it. A number must also be on one line.
CLIPPED = r"""(selector) => {
  const problems = new Set(), page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) problems.add(`the page is ${page.scrollWidth} px wide`);
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  for (let node; (node = walker.nextNode()); ) {
    const holder = node.parentElement;
    if (!node.data.trim() || !holder.closest(selector)) continue;
    if (!holder.checkVisibility({ visibilityProperty: true })) continue;
    let left = 0, right = page.clientWidth;
    for (let box = holder; box !== document.body; box = box.parentElement) {
      if (!box.matches("td, th") && getComputedStyle(box).overflowX === "visible") continue;
      const edges = box.getBoundingClientRect();
      [left, right] = [Math.max(left, edges.left), Math.min(right, edges.right)];
    }
    const lines = ({ 0: text, index }) => {
      range.setStart(node, index);
      range.setEnd(node, index + text.length);
      return [...range.getClientRects()].filter((line) => line.width);
    };
    const whole = lines({ 0: node.data, index: 0 });
    if (whole.length === 1 && whole[0].left >= left && whole[0].right <= right) continue;
    for (const word of node.data.matchAll(/\S+/g))
      if (lines(word).some((line) => line.left < left - 1 || line.right > right + 1))
        problems.add(`${word[0]} is cut off`);
    for (const number of node.data.matchAll(/(?<![\w.])\d+([.,\/]\d+)*…?(e[-+]?\d+)?(?!\w)/g))
      if (new Set(lines(number).map((line) => line.top)).size > 1)
        problems.add(`${number[0]} is split between lines`);
  }
  return [...problems];
}"""


def set_view(page, view):
    width, media, colours = VIEWS[view]
    page.set_viewport_size({"width": width, "height": 844})
    page.emulate_media(media=media, color_scheme=colours)


def clipped(page, selector="table, .formula, pre, svg"):
    """What a reader cannot see whole, as sentences, by the view in which that is so."""
    found = {}
    for view in VIEWS:
        set_view(page, view)
        if problems := page.evaluate(CLIPPED, selector):
            found[view] = problems
    set_view(page, "desktop")
    return found


def chromium_for(module):
    """One browser for all the tests of a module, since it is slow to start."""
    from playwright.sync_api import sync_playwright

    if module not in BROWSERS:
        playwright = sync_playwright().start()
        module.addfinalizer(playwright.stop)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        module.addfinalizer(lambda: BROWSERS.pop(module).close())
        BROWSERS[module] = browser
    return BROWSERS[module]


@pytest.fixture
def open_page(request):
    """`open_page(path)` gives a Playwright page. A script error or any fetch fails the test."""
    chromium = chromium_for(request.node.getparent(pytest.Module))
    problems, pages = [], []

    def open_page(path, *, width=1000, height=900, **options):
        def only_this_file(route):
            if route.request.url == path.as_uri():
                route.continue_()
            else:
                problems.append(f"fetched {route.request.url}")
                route.abort()

        size = {"width": width, "height": height}
        pages.append(page := chromium.new_page(viewport=size, offline=True, **options))
        page.route("**/*", only_this_file)
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not problems


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    """Playwright drives only a Firefox of its own making, so Mozilla's client drives this one."""
    from marionette_driver.marionette import Marionette

    folder = tmp_path_factory.mktemp("firefox")
    client = Marionette(
        bin=shutil.which("firefox-esr"),
        port=0,
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder / "log"),
    )
    client.start_session()
    yield client
    client.quit()
    client.cleanup()


def printed_by_chromium(page):
    return page.pdf(format="A4")


def printed_by_firefox(client, path):
    client.navigate(path.as_uri())
    paper = {"page": {"width": 21.0, "height": 29.7}, "shrinkToFit": False}
    return base64.b64decode(client._send_message("WebDriver:Print", paper, key="value"))


def text_of(pdf):
    command = ["pdftotext", "-raw", "-", "-"]
    return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()


def stranded_headings(page, pdf):
    """Those that end a sheet, with their text on the next."""
    last_lines = {sheet.strip().rpartition("\n")[2] for sheet in text_of(pdf).split("\f")}
    return last_lines & set(page.locator("h2, h3").all_inner_texts())


def lost_in_print(page, pdf):
    """The words of the page's cells that the PDF lacks, or has too few times."""
    set_view(page, "A4")
    cells = page.locator("td:visible, th:visible").all_inner_texts()
    printed = text_of(pdf)

    def words(text):
        """A line may end at a hyphen, and a font may join f to i."""
        return Counter(re.findall(r"[^\s-]+", unicodedata.normalize("NFKC", text)))

    lost = words(" ".join(cells)) - words(printed)
    rejoined = "".join(printed.split())  # a word as long as a hash may be broken anywhere
    return +Counter(
        {word: n for word, n in lost.items() if len(word) <= 30 or word not in rejoined}
    )
