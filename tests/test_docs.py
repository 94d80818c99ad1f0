"""The README and the manual: their examples run, their links lead somewhere, and they cover the
public names. A block marked `py`, not `python`, is not run."""

import re
from pathlib import Path

import ipywidgets
import pytest

import piecepack_widgets as pw

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def read(page):
    return page.read_text(encoding="utf-8")


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", read(page), re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [p for p in PAGES if examples(p)], ids=lambda page: page.name)
def test_the_examples_run_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__", "pw": pw}
    try:
        for example in examples(page):
            exec(compile(example, str(page), "exec"), names)
    finally:
        ipywidgets.Widget.close_all()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", read(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_api_page_lists_exactly_the_public_names():
    index = read(ROOT / "docs" / "api.md").split("## Games")[0]
    listed = re.findall(r"`(\w+)`", "".join(re.findall(r"^\|.*", index, re.MULTILINE)))
    assert sorted(listed) == sorted(pw.__all__)
    assert all(getattr(pw, name) for name in listed)
