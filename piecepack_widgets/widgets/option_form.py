"""Controls for a game's options, made from their declarations."""

from __future__ import annotations

import difflib
import math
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
from .surface import WHOLE_LABEL, Surface, box, html, styled

_MOST_STOPS = 200  # a slider is too short to stop at each of more whole numbers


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
        self._written = game.options  # what was last put into each control
        self.apart: list[Any] = []
        fields: list[Any] = []
        for name, option in game.declared.items():
            self.controls[name] = control = _control(name, option, getattr(game, name))
            surface._on_value(control, partial(self._changed, name))
            wide = ["pw-wide"] if isinstance(control, w.Textarea) else []
            self._notes[name] = note = html("pw-help", value=escape(option.help))
            field = box([control, note], "pw-field", f"pw-option-{name}", *wide)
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
        if name not in self._edited and _is_only_snapped(self.controls[name], self._written[name]):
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
                self._written[name] = _written(game.declared[name], getattr(game, name))
                self.controls[name].value = self._written[name]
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
        whole = option.kind == "int"
        if (
            option.low is None
            or option.high is None
            or whole * (option.high - option.low) > _MOST_STOPS
        ):
            # An IntText would show 2.5 and report 2.
            return w.FloatText(step=1 if whole else None, **shared)
        if whole:
            return w.IntSlider(min=option.low, max=option.high, **shared)
        places = _decimal_places(option.low, option.high, value)
        shared |= {"step": 10.0**-places, "readout_format": f".{max(places, 0)}f"}
        return w.FloatSlider(min=option.low, max=option.high, **shared)
    if option.kind == "text" and option.choices:
        return w.Dropdown(options=option.choices, **shared)
    text = str(shared["value"])
    if option.kind == "counts" or "\n" in text:
        rows = min(max(text.count("\n") + 1, 3), 13)
        example = f"{option.choices[0]}: 2" if option.choices else ""
        area = w.Textarea(rows=rows, placeholder=example, continuous_update=False, **shared)
        return styled(area, "pw-mono")
    return w.Text(placeholder=", ".join(option.choices[:2]), continuous_update=False, **shared)


def _decimal_places(low: float, high: float, value: float) -> int:
    """For about a hundred round steps, or for finer ones if those would miss the value."""
    usual = 2 - math.floor(math.log10(high - low or 1) + 0.5)
    exact = (
        n for n in range(usual, usual + 3) if all(round(x, n) == x for x in (low, high, value))
    )
    return next(exact, usual + 1)


def _is_only_snapped(control: Any, written: Any) -> bool:
    """A browser moves a slider to its nearest step by itself, and reports that as a change."""
    return isinstance(control, w.FloatSlider) and abs(control.value - written) < 0.51 * control.step


def _written(option: Option, value: Any) -> Any:
    if option.kind == "counts":
        return "\n".join(f"{key}: {number}" for key, number in value.items())
    if option.kind in ("numbers", "names"):
        return ", ".join(map(str, value))
    return (option.low or 0) if value is None else value


def _read(name: str, option: Option, value: Any) -> Any:
    """The value in a control. A refusal quotes only the entry that is at fault."""
    label = name_in_words(name)
    if option.kind == "float":
        return _within_limits(label, option, float(f"{value:.12g}"))
    if option.kind == "int":
        return _whole_number(label, option, f"{value:.15g}" if value % 1 else str(int(value)))
    if option.kind not in ("counts", "numbers", "names"):
        return value
    separators = r"[,;\s]" if option.kind == "numbers" else r"[,;\n]"
    items = [item.strip() for item in re.split(separators, value.strip("()[] ")) if item.strip()]
    if option.kind == "numbers":
        return [_whole_number(f"{label}: each entry", option, item) for item in items]
    if option.kind == "names":
        return [_choice(label, option, item) for item in items]
    counts = {}
    for item in items:
        key, *number = map(str.strip, re.split("[:=]", item))
        if len(number) != 1:
            raise ValueError(f"{label}: write a name, a colon and a number, not {quoted(item)}.")
        if (key := _choice(label, option, key)) in counts:
            raise ValueError(f"{label}: {quoted(key)} is listed twice.")
        counts[key] = _whole_number(f"{label}: {key}", option, number[0])
    return counts


def _choice(label: str, option: Option, typed: str) -> str:
    typed = str(spelled(typed, option.choices))
    if option.choices and typed not in option.choices:
        close = difflib.get_close_matches(typed[:60].lower(), option.choices, 1)
        hint = f"Did you mean {close[0]}?" if close else f"Use {listing(option.choices, 'or')}."
        raise ValueError(f"{label}: there is no {quoted(typed)}. {hint}")
    return typed


def _whole_number(subject: str, option: Option, typed: str) -> float:
    try:
        number = int(typed)
    except ValueError:
        instead = f", not {quoted(typed)}" if typed else ""
        raise ValueError(f"{subject} must be a whole number{instead}.") from None
    return _within_limits(subject, option, number)


def _within_limits(subject: str, option: Option, number: float) -> float:
    if option.low is not None and number < option.low:
        raise ValueError(f"{subject} must be at least {option.low}.")
    if option.high is not None and number > option.high:
        raise ValueError(f"{subject} must be at most {option.high}.")
    return number
