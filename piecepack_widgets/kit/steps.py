"""Steps of a game's rules that a house rule can change.

They are functions and not methods, because a user's class may already have any name.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from ..engine import remarks
from ..engine.options import plain
from ..engine.overriding import changes_in
from ..engine.rules import Rule
from ..engine.signatures import signature, takes
from ..engine.state import State
from ..engine.wording import brief, name_in_words, plainly

G = TypeVar("G")
R = TypeVar("R")
P = ParamSpec("P")
F = TypeVar("F", bound=Callable[..., Any])


def step(usual: Callable[Concatenate[G, P], R]) -> Callable[Concatenate[G, P], R]:
    """Mark a function that takes the game first, so that a subclass can change it."""

    versions: dict[type, Callable[..., R]] = {}
    declared = signature(usual)
    gives, types = declared.return_annotation, [p.annotation for p in declared.parameters.values()]
    run = _counted if gives in (int, float, "int", "float") else _changed
    cannot_cite = gives in (None, "None") and "Referee" not in str(types)

    def version_for(kind: type) -> Callable[..., R]:
        version: Callable[..., R] = usual
        for method, rule in changes_in(kind, call):
            version = partial(partial(_cited, call, rule) if rule else run, method, version)
        versions[kind] = version
        return version

    @wraps(usual)
    def call(*args: Any, **kwargs: Any) -> R:
        version = versions.get(kind := type(args[0])) or version_for(kind)
        return version(*args, **kwargs) if kwargs else version(*args)

    vars(call).update(is_step=True, is_silent=run is _counted or cannot_cite)
    vars(call)["acts"] = gives in (None, "None")
    return call


def is_changed(game: object, changed: Callable[..., Any]) -> bool:
    """Whether any of the game's house rules has a say in a step."""
    return bool(changes_in(type(game), changed))


def _changed(method: Any, earlier: Any, game: Any, /, *args: Any, **kwargs: Any) -> Any:
    return method(game, partial(earlier, game), *args, **kwargs)


def _counted(method: Any, earlier: Any, game: Any, /, *args: Any, **kwargs: Any) -> Any:
    """For a step that gives a number. A forgotten `return` would fail far from its cause."""
    if (number := _changed(method, earlier, game, *args, **kwargs)) is None:
        raise TypeError(f"{method.__qualname__} must return a number, and returned None.")
    return plain(number)  # NumPy's small types would overflow


def _cited(
    changed: Any, rule: Rule, method: Any, earlier: Any, game: Any, /, *args: Any, **kwargs: Any
) -> Any:
    """A result that is not the usual one is put in the log."""
    given = [*args, *kwargs.values()]
    if not remarks.is_heard(given):
        return _counted(method, earlier, game, *args, **kwargs)
    spare = {name: _spared(each) for name, each in kwargs.items()}
    old = remarks.unheard(earlier, game, *map(_spared, args), **spare)
    new = _counted(method, earlier, game, *args, **kwargs)
    are_groups = all(isinstance(v, Collection) and not isinstance(v, str) for v in (old, new))
    if new != old and not (are_groups and [*new] == [*old]):
        what = name_in_words(changed.__name__).lower()
        if words := [each for each in given if isinstance(each, str)]:
            what += f" ({', '.join(words)})"
        seat = signature(changed).bind(game, *args, **kwargs).arguments.get("seat")
        whose = "the" if seat is None else "{seat:name}'s"
        told = f"A house rule makes {whose} {{what}} {{new}}, not {{old}}."
        if are_groups:
            told = f"A house rule changes {whose} {{what}}."
        facts = {"what": what, "seat": seat, "new": _figure(new), "old": _figure(old)}
        remarks.make(remarks.Remark(rule, told, facts))
    return new


def _spared(argument: Any) -> Any:
    """Asking a step once more must not change the state once more."""
    return argument.copy() if isinstance(argument, State) else argument


def _figure(value: object) -> str:
    return f"{round(value, 2):g}" if isinstance(value, float) else plainly(value)


def changes(changed: Callable[..., Any], rule: Rule | None = None) -> Callable[[F], F]:
    """Mark a method, of any name, to be called in place of a step.

    After `self` it is given `usual`, the step as it was, and then the step's other arguments.
    If the step only gives a value, the log cites `rule` when the method changes that value.
    """
    if not getattr(changed, "is_step", False):
        name = getattr(changed, "__name__", None) or brief(changed)
        raise TypeError(f"{name} is not a step that a house rule can change.")
    if rule is not None and not isinstance(rule, Rule):
        raise TypeError(f"After the step comes a pw.Rule to cite, not {brief(rule)}.")
    # The log's remark compares the two results, so it asks the step once more.
    if rule and (vars(changed)["acts"] or "ref" in signature(changed).parameters):
        raise TypeError(f"{changed.__name__} changes the state, so changes takes no rule for it.")

    def mark(method: F) -> F:
        _check_arguments(changed, method)
        vars(method)["changed_step"] = changed
        if rule:
            vars(method)["cited_rule"] = rule
        return method

    return mark


def _check_arguments(changed: Callable[..., Any], method: Callable[..., Any]) -> None:
    """A forgotten `usual` would fail only in the middle of a game."""
    _, *arguments = signature(changed).parameters.values()
    if all(a.kind is a.POSITIONAL_OR_KEYWORD and a.default is a.empty for a in arguments):
        wanted = ["self", "usual", *(argument.name for argument in arguments)]
        if not takes(method, len(wanted)):
            raise TypeError(
                f"To change {changed.__name__}, {method.__name__} must take ({', '.join(wanted)})."
            )
