"""The explorer's download, which must make sense with no notebook beside it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from ...engine.game import asked_options
from ...engine.wording import file_stem
from ...lab.sample import Sample
from ...lab.spreadsheet import csv_text


def rows_file(samples: Sequence[Sample]) -> tuple[str, bytes]:
    """A file's name and its contents: the game as given, and then its variant if it has one."""
    game = samples[-1].game
    # A floor plan in every row would swell the file, so a long option is there only if changed.
    options = [
        name
        for name, option in game.declared.items()
        if len(repr(option.default)) < 40 or any(_is_changed(s, name) for s in samples)
    ]
    frames: list[pd.DataFrame] = []
    for sample, variant in zip(samples[::-1], ("after", "before"), strict=False):
        frame = sample.games.frame().reset_index()
        about = {"title": game.title, "bots": sample.plan.players_in_words}
        if start := sample.plan.start_in_words:
            about["start"] = start.removeprefix(", from ")
        about |= {f"option_{name}": _written(getattr(sample.game, name)) for name in options}
        for name, value in about.items():
            frame.insert(len(frame.columns), name, value, allow_duplicates=True)
        if len(samples) == 2:
            frame.insert(0, "variant", variant, allow_duplicates=True)
        frames.insert(0, frame)
    return f"{file_stem(game.title)}-games.csv", csv_text(
        pd.concat(frames, ignore_index=True)
    ).encode()


def _is_changed(sample: Sample, name: str) -> bool:
    return bool(asked_options(sample.game)[name] != sample.game.declared[name].default)


def _written(value: Any) -> Any:
    if isinstance(value, Mapping):
        return ", ".join(f"{key}: {number}" for key, number in value.items())
    return ", ".join(map(str, value)) if isinstance(value, tuple) else value
