"""A game's rulebook: as a page in a notebook, as plain text and as Markdown."""

from __future__ import annotations

import re

from ..engine.about import components_of
from ..engine.clashes import ours
from ..engine.game import AnyGame
from ..render.html import macros
from .manuscript import Illustration, Manuscript


class Rulebook:
    """The rules in force in one game, with pictures."""

    def __init__(self, game: AnyGame) -> None:
        self.game, self._book = game, Manuscript(game)

    def __repr__(self) -> str:
        book = self._book
        lines = [f"The rules of {self.game.title}", ours(self.game).blurb, book.credit]
        lines = [*filter(None, lines), *(f"* {line}" for line in book.summary)]
        if components := components_of(self.game)[0]:
            lines += ["", "Components", *(f"- {line}" for line in components)]
        for section in book.sections:
            lines += ["", section.title]
            lines += (f"- {r}{f' Why: {r.why}' if r.why else ''}" for r in section.rules)
        if book.options:
            lines += ["", "Options", *(f"- {n} = {v}: {text}" for n, v, text in book.options)]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        book = self._book
        rulebook = macros(__package__, "book").rulebook
        parts = book.credit, book.summary, book.contents, book.sections, book.options
        return str(rulebook(ours(self.game), *parts))

    def _markdown(self, stem: str) -> tuple[str, dict[str, Illustration]]:
        """A page, and the pictures that it refers to by name."""
        game, book, figures = self.game, self._book, dict[str, Illustration]()

        def picture_of(figure: Illustration, title: str) -> list[str]:
            figures[name := f"{stem}-{len(figures) + 1}.png"] = figure
            image = macros(__package__, "book").linked_image(name, figure.width, title)
            return [image, f"*{_plain(figure.caption)}*"]

        parts = [
            f"# The rules of {_plain(game.title)}",
            _plain(f"{ours(game).blurb} {book.credit}"),
        ]
        if book.summary:
            parts += ["## In short", "\n".join(f"- {_plain(line)}" for line in book.summary)]
        lines, board = book.contents
        if lines:
            parts += ["## Components", "\n".join(f"- {_plain(line)}" for line in lines)]
        if board:
            parts += picture_of(board, "The board")
        for section in book.sections:
            parts.append(f"## {_plain(section.title)}")
            for rule in section.rules:
                mark = " *(Our ruling)*" if rule.ruling else ""
                why = f" *Why: {_plain(rule.why)}*" if rule.why else ""
                parts.append(f"**{_plain(rule.title)}.**{mark} {_plain(rule.text)}{why}")
            for figure in section.figures:
                parts += picture_of(figure, section.title)
        if book.options:
            rows = (f"| `{n}` | {_plain(v)} | {_plain(text)} |" for n, v, text in book.options)
            parts += [
                "## Options",
                "\n".join(["| Option | Value | Meaning |", "|---|---|---|", *rows]),
            ]
        return "\n\n".join(parts) + "\n", figures


def _plain(text: str) -> str:
    return re.sub(r"([\\`*_<>\[\]|$&#])", r"\\\1", " ".join(text.split()))
