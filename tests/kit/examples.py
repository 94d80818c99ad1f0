"""The manual's examples, as they are written there."""

import re
from functools import cache
from pathlib import Path
from types import SimpleNamespace


def blocks(page):
    text = (Path(__file__).parents[2] / "docs" / f"{page}.md").read_text(encoding="utf-8")
    return re.findall(r"^```python\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


@cache
def example(page):
    """What a page defines. It opens no table, runs no check and writes no file."""
    names = {"__name__": "__main__"}
    for block in blocks(page):
        exec(re.sub(r"(?m)^(report = |pw\.play|pw\.print_and_play).*", "", block), names)
    return SimpleNamespace(**names)
