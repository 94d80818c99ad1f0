"""Controls for a game's options, made from their declarations."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as w
from markupsafe import escape

from ..engine.game import AnyGame
from ..engine.options import Option
from ..engine.wording import brief, sentence_case
from .surface import Surface, box, html, styled


class OptionForm:
    """`on_change` is called whenever the user changes a control."""

    def __init__(self, surface: Surface, game: AnyGame, on_change: Callable[[], object]) -> None:
        self._base, self._on_change = game, on_change
        self._edited: set[str] = set()
        self._is_updating = False
        self.controls: dict[str, Any] = {}
        fields = []
        for name, option in game.declared.items():
            self.controls[name] = control = _control(name, option, getattr(game, name))
            surface._on_value(control, partial(self._changed, name))
            wide = ["pw-wide"] if isinstance(control, w.Textarea) else []
            note = html("pw-help", value=escape(option.help))
            fields.append(box([control, note], "pw-field", f"pw-option-{name}", *wide))
        fields.sort(key=lambda field: "pw-wide" in field._dom_classes)
        self.widget = box(fields, "pw-form")

    def game(self) -> AnyGame:
        """The game as set, or a ValueError that says what is wrong with the settings."""
        declared = self._base.declared
        return self._base.replace(
            **{
                name: _read(name, declared[name], self.controls[name].value)
                for name in self._edited
            }
        )

    def reset(self) -> None:
        """Back to the game that the form began with."""
        self._edited.clear()
        self._follow(self._base)
        self._on_change()

    def _changed(self, name: str, value: object) -> None:
        if self._is_updating:
            return
        self._edited.add(name)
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
        "description": sentence_case(name.replace("_", " ")),
        "style": {"description_width": "initial"},
    }
    if option.kind == "bool":
        return w.Checkbox(indent=False, **shared)
    if option.kind in ("int", "float"):
        whole = option.kind == "int"
        if option.low is None or option.high is None:
            return (w.IntText if whole else w.FloatText)(**shared)
        step = 1 if whole else (option.high - option.low) / 100
        slider = w.IntSlider if whole else w.FloatSlider
        return slider(min=option.low, max=option.high, step=step, **shared)
    if option.kind == "text" and option.choices:
        return w.Dropdown(options=option.choices, **shared)
    text = str(shared["value"])
    if option.kind == "counts" or "\n" in text:
        rows = min(max(text.count("\n") + 1, 3), 13)
        example = f"{option.choices[0]}: 2" if option.choices else ""
        area = w.Textarea(rows=rows, placeholder=example, continuous_update=False, **shared)
        return styled(area, "pw-mono")
    return w.Text(placeholder=", ".join(option.choices[:2]), continuous_update=False, **shared)


def _written(option: Option, value: Any) -> Any:
    if option.kind == "counts":
        return "\n".join(f"{key}: {number}" for key, number in value.items())
    if option.kind in ("numbers", "names"):
        return ", ".join(map(str, value))
    return (option.low or 0) if value is None else value


def _read(name: str, option: Option, value: Any) -> Any:
    if option.kind not in ("counts", "numbers", "names"):
        return value
    separators = r"[,;\s]" if option.kind == "numbers" else r"[,;\n]"
    items = [item.strip() for item in re.split(separators, value.strip("()[] ")) if item.strip()]
    try:
        if option.kind == "counts":
            pairs = (re.split("[:=]", item) for item in items)
            return {key.strip(): int(number) for key, number in pairs}
        return [int(item) for item in items] if option.kind == "numbers" else items
    except ValueError:
        raise ValueError(f"{name} must be {option.allowed}, not {brief(value)}.") from None
