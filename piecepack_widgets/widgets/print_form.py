"""The controls that turn a game into a PDF, and hand it to the browser."""

from __future__ import annotations

import warnings
from collections.abc import Callable

import ipywidgets as w
from markupsafe import escape

from ..engine.about import uses_a_piecepack
from ..engine.form_words import title_in_form_words
from ..engine.game import AnyGame
from ..engine.wording import file_stem
from ..paper.pages import PAPERS
from . import markup
from .surface import WHOLE_LABEL, Surface, box, html, reveal, styled


class PrintForm:
    """`game` gives the variant to print, or raises a ValueError that says why there is none."""

    def __init__(self, surface: Surface, game: Callable[[], AnyGame], remark: str = "") -> None:
        self._surface, self._game, self._remark = surface, game, remark
        self._paper = w.Dropdown(
            options=[p.name for p in PAPERS], description="Paper", style=WHOLE_LABEL
        )
        self._piecepack = w.Checkbox(True, description="With a piecepack", indent=False)
        reveal(self._piecepack, False)
        self._make = surface._button("Download the PDF", self._print, "mod-primary")
        self._told = html("pw-blurb")
        choices = [styled(self._paper, "pw-picker"), styled(self._piecepack, "pw-picker")]
        self.widget = box([box([self._make, *choices], "pw-line"), self._told], "pw-stack")

    def refresh(self) -> None:
        try:
            game = self._game()
        except ValueError as error:
            self._make.disabled, self._told.value = True, markup.playfield.problem(str(error))
            return
        self._make.disabled = False
        reveal(self._piecepack, uses_a_piecepack(game))
        self._told.value = escape(
            f"The rulebook of {title_in_form_words(game)}, a playtest sheet, and whatever there "
            f"is to cut out. Print it at actual size, on both sides. {self._remark}"
        )

    def _print(self) -> None:
        from ..paper.printout import printout  # typst is slow to import

        self._told.value = "Making the PDF\u2026"
        try:
            game = self._game()
            with warnings.catch_warnings(record=True) as doubts:
                warnings.simplefilter("always", UserWarning)
                pdf = printout(game, self._paper.value, self._piecepack.value)
        except ValueError as error:
            self._told.value = markup.playfield.problem(str(error))
            return
        name = f"{file_stem(game.title)}.pdf"
        self._surface._page.download(name, pdf)
        told = [f"{name} is in your downloads.", *(str(doubt.message) for doubt in doubts)]
        self._told.value = escape(" ".join(told))
