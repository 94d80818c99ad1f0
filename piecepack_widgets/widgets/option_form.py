"""Controls for a game's options, made from their declarations."""

from __future__ import annotations

import difflib
import re
from collections.abc import Callable, Collection
from functools import partial
from typing import Any

import ipywidgets as w
from markupsafe import escape

from ..engine.form_words import in_form_words
from ..engine.game import AnyGame
from ..engine.options import Option, spelled
from ..engine.wording import listing, name_in_words, quoted
from ..render.html import macros
from .number_slider import number_text, with_slider
from .surface import WHOLE_LABEL, Surface, box, html, styled

_WIDEST_SLIDER = 2**53  # a browser cannot count further


class OptionForm:
    """`on_change` is called whenever the user changes a control.

    The fields of the options in `apart` are left out of `widget`, for the owner to place.
    """

    def __init__(
        self,
        surface: Surface,
        game: AnyGame,
        on_change: Callable[[], object],
        apart: Collection[str] = (),
    ) -> None:
        self._base, self._on_change = game, on_change
        self._edited: set[str] = set()
        self._is_updating = False
        self._suspect = ""  # the option that a refusal is most likely about
        self._notes: dict[str, Any] = {}
        self.controls: dict[str, Any] = {}
        self.apart: list[Any] = []
        fields: list[Any] = []
        for name, option in game.declared.items():
            self.controls[name] = control = _control(name, option, getattr(game, name))
            surface._on_value(control, partial(self._changed, name))
            wide = ["pw-wide"] if isinstance(control, w.Textarea) else []
            self._notes[name] = note = html("pw-help", value=escape(option.help))
            field = box([_row(control, option), note], "pw-field", f"pw-option-{name}", *wide)
            (self.apart if name in apart else fields).append(field)
        fields.sort(key=lambda field: "pw-wide" in field._dom_classes)
        self.widget = box(fields, "pw-form")

    def game(self) -> AnyGame:
        """The game as set, or a ValueError that says what is wrong in the form's own words."""
        declared = self._base.declared
        changes = {}
        for name in filter(self._edited.__contains__, declared):
            try:
                changes[name] = _read(name, declared[name], self.controls[name].value)
            except ValueError:
                self._suspect = name
                raise
        try:
            return self._with_no_more_than(changes)
        except ValueError as error:
            named = re.match(r"\w*", str(error))
            if named and named[0] in changes:
                self._suspect = named[0]
            raise ValueError(in_form_words(str(error), declared)) from error

    def _with_no_more_than(self, changes: dict[str, Any]) -> AnyGame:
        """A game may fill in the entries that a count lacks, but one that was deleted means 0."""
        game = self._base.replace(**changes)
        filled = {
            name: dict.fromkeys(getattr(game, name), 0) | typed
            for name, typed in changes.items()
            if isinstance(typed, dict) and getattr(game, name).keys() - typed.keys()
        }
        return self._base.replace(**changes | filled) if filled else game

    def show_fault(self, reason: str) -> None:
        """Beside the control that caused it. With no reason, it is taken away."""
        for name, note in self._notes.items():
            fault = reason if name == self._suspect else ""
            note.value = macros(__package__, "surface").help(self._base.declared[name].help, fault)

    def begin_with(self, game: AnyGame) -> None:
        """Fill the form from another game of the same class."""
        self._base = game
        self.reset()

    def reset(self) -> None:
        """Back to the game that the form began with."""
        self._edited.clear()
        self._follow(self._base)
        self._on_change()

    def _changed(self, name: str, value: object) -> None:
        if self._is_updating:
            return
        self._edited.add(name)
        self._suspect = name
        try:
            game = self.game()
        except ValueError:
            pass  # the owner of the form explains it
        else:
            self._follow(game)
        self._on_change()

    def _follow(self, game: AnyGame) -> None:
        """Some options are worked out from others, until the user sets them."""
        self._is_updating = True
        try:
            for name in self.controls.keys() - self._edited:
                self.controls[name].value = _written(game.declared[name], getattr(game, name))
        finally:
            self._is_updating = False


def _control(name: str, option: Option, value: Any) -> Any:
    shared = {
        "value": _written(option, value),
        "description": name_in_words(name),
        "style": WHOLE_LABEL,
    }
    if option.kind == "bool":
        return w.Checkbox(indent=False, **shared)
    if option.kind in ("int", "float"):
        # A browser's number box changes under the mouse wheel, and reads what is no number as 0.
        return w.Text(placeholder="\u2013" * (option.default is None), **shared)
    if option.kind == "text" and option.choices:
        return w.Dropdown(options=option.choices, **shared)
    text = str(shared["value"])
    if option.kind == "counts" or "\n" in text:
        rows = min(max(text.count("\n") + 1, 3), 13)
        example = f"{option.choices[0]}: 2" if option.choices else ""
        area = w.Textarea(rows=rows, placeholder=example, continuous_update=False, **shared)
        return styled(area, "pw-mono")
    return w.Text(placeholder=", ".join(option.choices[:2]), continuous_update=False, **shared)


def _row(control: Any, option: Option) -> Any:
    if option.kind not in ("int", "float") or option.low is None or option.high is None:
        return control
    if option.high - option.low > _WIDEST_SLIDER:
        return control
    return with_slider(control, option.low, option.high, option.kind == "int")


def _written(option: Option, value: Any) -> Any:
    if option.kind == "counts":
        return "\n".join(f"{key}: {number}" for key, number in value.items())
    if option.kind in ("numbers", "names"):
        return ", ".join(map(str, value))
    return number_text(value) if option.kind in ("int", "float") else value


def _read(name: str, option: Option, value: Any) -> Any:
    """The value in a control. A refusal quotes only the entry that is at fault."""
    label = name_in_words(name)
    if option.kind in ("int", "float"):
        is_unset = option.default is None and not value.strip()
        return None if is_unset else _number(label, option, value.strip())
    if option.kind not in ("counts", "numbers", "names"):
        return value
    separators = r"[,;\s]" if option.kind == "numbers" else r"[,;\n]"
    items = [item.strip() for item in re.split(separators, value.strip("()[] ")) if item.strip()]
    if option.kind == "numbers":
        return [_number(f"{label}: each entry", option, item) for item in items]
    if option.kind == "names":
        return [_choice(label, option, item) for item in items]
    counts = {}
    for item in items:
        key, *number = map(str.strip, re.split("[:=]", item))
        if len(number) != 1:
            raise ValueError(f"{label}: write a name, a colon and a number, not {quoted(item)}.")
        if (key := _choice(label, option, key)) in counts:
            raise ValueError(f"{label}: {quoted(key)} is listed twice.")
        counts[key] = _number(f"{label}: {key}", option, number[0])
    return counts


def _choice(label: str, option: Option, typed: str) -> str:
    typed = str(spelled(typed, option.choices))
    if option.choices and typed not in option.choices:
        close = difflib.get_close_matches(typed[:60].lower(), option.choices, 1)
        hint = f"Did you mean {close[0]}?" if close else f"Use {listing(option.choices, 'or')}."
        raise ValueError(f"{label}: there is no {quoted(typed)}. {hint}")
    return typed


def _number(subject: str, option: Option, typed: str) -> float:
    kind, words = (float, "a number") if option.kind == "float" else (int, "a whole number")
    try:
        number: float = kind(typed)
    except ValueError:
        instead = f", not {quoted(typed)}" if typed else ""
        raise ValueError(f"{subject} must be {words}{instead}.") from None
    if option.low is not None and number < option.low:
        raise ValueError(f"{subject} must be at least {option.low}.")
    if option.high is not None and number > option.high:
        raise ValueError(f"{subject} must be at most {option.high}.")
    return number
