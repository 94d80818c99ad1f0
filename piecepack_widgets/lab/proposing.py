"""Which setting a tuning tries next. A setting is a position in each option's list of values."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import product
from typing import Any

import numpy as np

from .space import is_numeric

Places = tuple[int, ...]
Misses = list[float]  # of each target, with a sign, in half-widths of that target

_ASKS_PER_TRIAL = 10  # a sampler may propose a setting again, or an impossible one
_EXPLORING = 0.35  # the first share of the trials
_MOST_GUESSES = 20_000
_HOPELESS = 1e9


class Unfit(Exception):
    """A setting that the game refuses, or that lacks the seat that a target is about."""


def distance_of(misses: Misses) -> float:
    distance = math.hypot(*misses)
    return distance if math.isfinite(distance) else _HOPELESS


def search(
    space: dict[str, list[Any]],
    given: Mapping[str, Any],
    trials: int,
    seed: int,
    attempt: Callable[[dict[str, Any]], Misses],
) -> list[dict[str, Any]]:
    """Optuna explores from the `given` options. Then a fitted guess takes turns with the best
    setting's neighbours. Returns the settings that were unfit."""
    import optuna

    space = {name: sorted(v) if is_numeric(v) else v for name, v in space.items()}
    tried: dict[Places, Misses] = {}
    sizes, played, refusal = [len(values) for values in space.values()], 0, ""
    unfit, was_fit = [], True
    with _quiet_optuna():
        study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed % 2**32))

        def propose(trial: optuna.Trial) -> Places:
            return tuple(
                trial.suggest_int(name, 0, len(values) - 1)
                if is_numeric(values)
                else trial.suggest_categorical(name, range(len(values)))
                for name, values in space.items()
            )

        def try_next(places: Places) -> None:
            study.enqueue_trial(dict(zip(space, places, strict=True)))

        study.enqueue_trial(dict(_places_near(space, given)))
        for _ in range(trials * _ASKS_PER_TRIAL):
            if played > trials * _EXPLORING and was_fit:  # only Optuna learns where unfit ones lie
                best = min(tried, key=lambda places: distance_of(tried[places]))
                guess = _new_choice(space, tried, best) if played % 2 else None
                guess = guess or (_fitted_guess(space, tried, best, seed) if played % 3 else None)
                try_next(guess or _untried_near(best, sizes, tried))
            trial = study.ask()
            places = propose(trial)
            if places in tried:  # in a small space the sampler keeps to its favourite
                study.tell(trial, state=optuna.trial.TrialState.FAIL)
                if played <= trials * _EXPLORING or not was_fit:
                    try_next(_untried_near(places, sizes, tried))
                continue
            settings = {name: space[name][at] for name, at in zip(space, places, strict=True)}
            try:
                tried[places] = attempt(settings)
                played, was_fit = played + 1, True
            except Unfit as error:
                tried[places], refusal, was_fit = [math.inf], str(error), False
                unfit.append(settings)
            study.tell(trial, distance_of(tried[places]))
            if played == trials or len(tried) == math.prod(sizes):
                break
    if not played:
        raise ValueError(f"No setting that was tried can be played. {refusal}")
    return unfit


def _places_near(
    space: dict[str, list[Any]], given: Mapping[str, Any]
) -> Iterator[tuple[str, int]]:
    """For each option, the value that is most like the given one, if any is."""
    for name, values in space.items():
        if is_numeric([*values, given[name]]):
            gaps = [abs(value - given[name]) for value in values]
            yield name, gaps.index(min(gaps))
        elif given[name] in values:
            yield name, values.index(given[name])


def _new_choice(
    space: dict[str, list[Any]], tried: Mapping[Places, Misses], best: Places
) -> Places | None:
    """The best setting, with a value that is no number and has not been tried at all."""
    for axis, values in enumerate(space.values()):
        for at in () if is_numeric(values) else range(len(values)):
            if all(places[axis] != at for places in tried):
                return *best[:axis], at, *best[axis + 1 :]
    return None


def _fitted_guess(
    space: dict[str, list[Any]], tried: Mapping[Places, Misses], best: Places, seed: int
) -> Places | None:
    """The untried setting at which surfaces through the misses so far come nearest to 0.

    Each target has a surface of its own, so one between a setting too easy and one too hard looks
    good, though both are far off. Only numbers are varied.
    """
    from scipy.interpolate import RBFInterpolator

    lists = [*space.values()]
    known = [places for places in tried if np.isfinite(tried[places]).all()]
    axes = [range(len(v)) if is_numeric(v) else [at] for v, at in zip(lists, best, strict=True)]
    if math.prod(map(len, axes)) <= _MOST_GUESSES:
        guesses = [*product(*axes)]
    else:
        rng = np.random.default_rng([seed, len(tried)])
        guesses = [*zip(*(rng.choice(axis, _MOST_GUESSES).tolist() for axis in axes), strict=True)]
    if len(known) < 2 or not (guesses := [places for places in guesses if places not in tried]):
        return None

    def points(settings: list[Places]) -> Any:
        columns = zip(lists, np.array(settings).T, strict=True)
        return np.hstack(
            [(at / len(v))[:, None] if is_numeric(v) else np.eye(len(v))[at] for v, at in columns]
        )

    surfaces = RBFInterpolator(points(known), [tried[each] for each in known], kernel="linear")
    return guesses[int(np.argmin(np.linalg.norm(surfaces(points(guesses)), axis=1)))]


def _untried_near(start: Places, sizes: list[int], tried: Mapping[Places, Misses]) -> Places:
    reached = [start]
    for places in reached:
        if places not in tried:
            break
        for axis, size in enumerate(sizes):
            for at in (places[axis] - 1, places[axis] + 1):
                near = (*places[:axis], at, *places[axis + 1 :])
                if 0 <= at < size and near not in reached:
                    reached.append(near)
    return places


@contextmanager
def _quiet_optuna() -> Iterator[None]:
    from optuna import logging

    verbosity = logging.get_verbosity()
    logging.set_verbosity(logging.ERROR)
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
