"""A card for each of a game's named variants."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from markupsafe import escape

from ...engine.about import variant_game, variants_of
from ...engine.form_words import in_form_words
from ...engine.game import AnyGame, worded
from ...engine.variants import Variant
from ..surface import Surface, box, html, reveal


class VariantRow:
    """A click calls `on_pick` with that variant's game, for as many players as were last shown."""

    def __init__(
        self, surface: Surface, game: AnyGame, on_pick: Callable[[AnyGame], object]
    ) -> None:
        self._kind, self._players, self._on_pick = type(game), game.players, on_pick
        self._cards: dict[Variant, Any] = {}
        cards = [self._card(surface, each) for each in variants_of(self._kind)]
        self.widget = box(cards, "pw-variants")
        reveal(self.widget, cards)
        self.show(game)

    def show(self, game: AnyGame | None) -> None:
        """Mark the variant that the game is, if any."""
        self._players = game.players if game else self._players
        for variant, card in self._cards.items():
            is_chosen = self._game_of(variant) == game
            card._dom_classes = ("pw-variant", "pw-chosen") if is_chosen else ("pw-variant",)

    def _game_of(self, variant: Variant) -> AnyGame:
        return variant_game(self._kind, variant, self._players)

    def _pick(self, variant: Variant) -> None:
        self._on_pick(self._game_of(variant))

    def _card(self, surface: Surface, variant: Variant) -> Any:
        button = surface._button(variant.name, partial(self._pick, variant))
        about, length = html("pw-about"), html("pw-length", value=escape(variant.length))
        card = box([button, about, length], "pw-variant")
        try:
            about.value = escape(worded(self._kind(**variant.options), variant.about))
        except ValueError as error:  # the game's author has slipped, and should see how
            about.value = escape(in_form_words(str(error), self._kind.declared))
            button.disabled = True
        else:
            self._cards[variant] = card
        return card
