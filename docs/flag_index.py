"""Hooks for mkdocs. They let a search for a flag find the places that explain it.

To the search, --by is only the word "by", which is on every page. So each flag that a page
explains gets an entry of its own, with the flag as its title.
"""

import json
import re
from html import escape
from pathlib import Path
from typing import Any

from layout import text_of
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority
from mkdocs.structure.pages import Page

PASSAGE = re.compile(r"<(p|li|tr)>(.*?)</\1>", re.DOTALL)
FLAG = re.compile(r"(?<![\w-])--[a-z][a-z\d-]*")
GENERATED = ("survey", "pitfalls")  # these repeat many flags, and explain none

entries: dict[str, dict[str, Any]] = {}  # by address


def on_pre_build(**_: object) -> None:
    entries.clear()


def on_page_content(html: str, page: Page, **_: object) -> str:
    def anchored(passage: re.Match[str]) -> str:
        text, anchors = " ".join(text_of(passage[2].replace("</td>", " ")).split()), ""
        for flag in dict.fromkeys(FLAG.findall(text)):
            address = f"{page.url}#flag{flag[1:]}"
            if address not in entries:
                boost = 4 if "-" in flag[2:] else 5  # or --weight-kind would come before --kind
                entries[address] = {"location": address, "title": flag, "text": "", "boost": boost}
                anchors += f'<span id="flag{flag[1:]}"></span>'
            entries[address]["text"] += f"<p>{escape(text)}</p>"
        return re.sub(r"^(<tr>\s*<t[hd][^>]*>|<\w+>)", rf"\1{anchors}", passage[0])

    return html if page.file.name in GENERATED else PASSAGE.sub(anchored, html)


@event_priority(-50)  # after the search writes its index, and before that is copied for offline use
def on_post_build(config: MkDocsConfig) -> None:
    path = Path(config.site_dir, "search", "search_index.json")
    index = json.loads(path.read_text(encoding="utf-8"))
    index["docs"] += entries.values()
    path.write_text(json.dumps(index), encoding="utf-8")
