"""Steps of a game's rules that a house rule can change.

They are functions and not methods, because a user's class may already have any name.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial, wraps
from inspect import signature
from operator import is_
from typing import Any, Concatenate, ParamSpec, TypeVar

from ..engine.remarks import remark
from ..engine.rules import Rule
from ..engine.wording import brief, name_in_words

G = TypeVar("G")
R = TypeVar("R")
P = ParamSpec("P")
F = TypeVar("F", bound=Callable[..., Any])


def step(usual: Callable[Concatenate[G, P], R]) -> Callable[Concatenate[G, P], R]:
    """Mark a function that takes the game first, so that a subclass can change it."""

    versions: dict[type, Callable[..., R]] = {}
    types = getattr(usual, "__annotations__", {})
    gives = types.get("return", Any)
    run = _counted if gives in (int, float, "int", "float") else _changed
    cannot_cite = gives in (None, "None") and "Referee" not in str(types)

    def version_for(kind: type) -> Callable[..., R]:
        version: Callable[..., R] = usual
        for base in reversed(kind.__mro__):
            for name, member in vars(base).items():
                if _step_of(member) is call and not _is_replaced(kind, base, name):
                    version = partial(
                        _cited if hasattr(member, "cited_rule") else run, member, version
                    )
        versions[kind] = version
        return version

    @wraps(usual)
    def call(*args: Any, **kwargs: Any) -> R:
        version = versions.get(kind := type(args[0])) or version_for(kind)
        return version(*args, **kwargs) if kwargs else version(*args)

    vars(call).update(is_step=True, is_silent=run is _counted or cannot_cite)
    vars(call)["may_count"] = run is _counted or gives is Any
    return call


def _step_of(member: object) -> object:
    return getattr(member, "changed_step", None)


def _is_replaced(kind: type, base: type, name: str) -> bool:
    """Only a class's own heirs replace its change. Another house rule may share the name."""
    heirs = (each for each in kind.__mro__ if each is not base and issubclass(each, base))
    versions = (vars(heir)[name] for heir in heirs if name in vars(heir))
    return any(_step_of(each) in (None, _step_of(vars(base)[name])) for each in versions)


def _changed(method: Any, earlier: Any, game: Any, /, *args: Any, **kwargs: Any) -> Any:
    return method(game, partial(earlier, game), *args, **kwargs)


def _counted(method: Any, earlier: Any, game: Any, /, *args: Any, **kwargs: Any) -> Any:
    """For a step that gives a number. A forgotten `return` would fail far from its cause."""
    if (number := _changed(method, earlier, game, *args, **kwargs)) is None:
        raise TypeError(f"{method.__qualname__} must return a number, and returned None.")
    return number


def _cited(method: Any, earlier: Any, game: Any, /, *args: Any, **kwargs: Any) -> Any:
    """As `_counted`, and a number that is not the usual one is put in the log.

    The usual step is not called just to compare, as it may roll a die.
    """
    usual, asked = None, [*args, *kwargs.values()]

    def watched(game: Any, /, *given: Any, **named: Any) -> Any:
        nonlocal usual
        result = earlier(game, *given, **named)
        usual = result if all(map(is_, [*given, *named.values()], asked)) else usual
        return result

    if (number := _counted(method, watched, game, *args, **kwargs)) != usual:
        changed = method.changed_step
        seat = dict(zip(_names(changed), (game, *args), strict=False), **kwargs).get("seat")
        whose = "the" if seat is None else "{seat:name}'s"
        told = f"A house rule makes {whose} {{what}} {{n}}{'' if usual is None else ', not {old}'}."
        what = name_in_words(changed.__name__).lower()
        remark(method.cited_rule, told, what=what, seat=seat, n=number, old=usual)
    return number


@cache
def _names(step: Callable[..., Any]) -> list[str]:
    return [*signature(step).parameters]


def changes(changed: Callable[..., Any], rule: Rule | None = None) -> Callable[[F], F]:
    """Mark a method, of any name, to be called in place of a step.

    After `self` it is given `usual`, the step as it was, and then the step's other arguments.
    If the step gives a number, the log cites `rule` whenever the method changes that number.
    """
    if not getattr(changed, "is_step", False):
        name = getattr(changed, "__name__", None) or brief(changed)
        raise TypeError(f"{name} is not a step that a house rule can change.")

    if rule is not None and not isinstance(rule, Rule):
        raise TypeError(f"After the step comes a pw.Rule to cite, not {brief(rule)}.")
    if rule and not vars(changed)["may_count"]:
        raise TypeError(f"{changed.__name__} gives no number, so changes takes no rule for it.")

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
        try:
            signature(method).bind(*wanted)
        except TypeError:
            raise TypeError(
                f"To change {changed.__name__}, {method.__name__} must take ({', '.join(wanted)})."
            ) from None
