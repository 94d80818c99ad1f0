"""A user's game that gives one of our names another meaning.

Where we can do without the name, we use what the game inherited, and the user keeps theirs. Where
we cannot, the error names it.
"""

from __future__ import annotations

import inspect
import warnings
from collections.abc import Iterable
from functools import cached_property, partial
from itertools import combinations
from types import FunctionType, MethodType
from typing import Any, TypeVar, cast

from .discretion import discreetly
from .options import Option, plain
from .signatures import takes

G = TypeVar("G")

_PACKAGE = __name__.partition(".")[0]
# A clash with one of these is an error. So is one with a name that one of the four games adds, but
# for their plain properties, which only rules' texts quote.
_ESSENTIAL = {"setup", "candidates", "why_not", "apply", "moves", "rules", "options", "players"}
_ESSENTIAL |= {"declared"}
_NEVER_CALLED = {"solve"}  # only users call it, so a subclass may take the name


def find_clashes(kind: type, root: type) -> dict[str, type]:
    """Each name that the class has taken, with the class of ours that it hides."""
    found = {}
    for base in kind.__mro__:
        if not _is_ours(base):
            continue
        for name, meant in vars(base).items():
            if name.startswith("_") or name in found or name in _NEVER_CALLED:
                continue
            owner = next(each for each in kind.__mro__ if name in vars(each))
            if _is_later_option(base, name):
                continue
            if _is_ours(owner):
                continue
            given, is_added = vars(owner)[name], not hasattr(root, name)
            if not serves(given, meant, name):
                found[name] = base
                if name in _ESSENTIAL or (is_added and not isinstance(meant, property)):
                    raise _error(kind, name, base)
            elif is_added and isinstance(meant, property | cached_property):
                _check_replacement(kind, name, owner, base)
    return found


def _check_replacement(kind: type, name: str, owner: type, base: type) -> None:
    """The class has a value of its own for something that one of our games works out."""
    given, meant = vars(owner)[name], vars(base)[name]
    value = plain(given.default if isinstance(given, Option) else given)
    if isinstance(value, int | float | str) and _result_of(meant) not in (int, bool, str):
        raise _error(kind, name, base)
    if isinstance(given, Option):
        warnings.warn(
            f"The option {kind.__name__}.{name} replaces {base.__name__}.{name}, which the rules "
            "read. Unless you mean it to, give yours another name.",
            stacklevel=4,
        )


def _result_of(worked_out: Any) -> object:
    function = worked_out.fget if isinstance(worked_out, property) else worked_out.func
    return function.__annotations__.get("return", str)


def warn_of_twin_options(kind: type) -> None:
    """Two parents that each mean something else by one option's name have to share its value."""
    for one, other in combinations(_games_among(kind.__bases__), 2):
        for name in one.declared.keys() & other.declared.keys():
            first, second = (_first_to_declare(base, name) for base in (one, other))
            helps = {base.declared[name].help for base in (one, other)}
            if first is not second and len(helps) > 1 and name not in vars(kind):
                warnings.warn(
                    f"{first.__name__} and {second.__name__} each have an option called {name}, "
                    f"so in {kind.__name__} both read the first one's. Give one another name.",
                    stacklevel=3,
                )


def _games_among(classes: Iterable[type]) -> list[Any]:
    return [each for each in classes if "_own_options" in vars(each)]


def _first_to_declare(kind: type, name: str) -> Any:
    return next(base for base in _games_among(kind.__mro__[::-1]) if name in base.declared)


def quoted(game: Any, name: str) -> Any:
    """An attribute that a rule's text names. A user's method of that name is not the one meant."""
    value = getattr(game, name)
    return getattr(ours(game), name) if isinstance(value, MethodType) else value


def check_settled(game: Any, settled: Any) -> None:
    """It gives a dict, with a value for each option of ours that defaults to None."""
    bases = filter(_is_ours, type(game).__mro__)
    own = (entry for base in bases for entry in vars(base).get("_own_options", {}).items())
    blank = [name for name, option in own if option.default is None and getattr(game, name) is None]
    if not hasattr(settled, "items") or any(name not in settled for name in blank):
        raise TypeError(
            f"{type(game).__name__}.settle hides the method that works out the game's options. "
            "End yours with `return super().settle()`, or give it another name."
        )


def displaces_an_option(kind: type, name: str, option: Option, value: object) -> bool:
    """Whether a class means something else by the name of a switch that our game gained later.

    It may have had the name first. So it keeps it, and plays as the game did before.
    """
    is_switch = isinstance(plain(value.default if isinstance(value, Option) else value), bool)
    is_other = isinstance(option.default, bool) and not is_switch
    return is_other and any(_is_later_option(base, name) for base in kind.__mro__)


def behind_later_options(kind: type) -> dict[str, Any]:
    """What a mixin that is listed after our game means by the name of such a switch."""
    found: dict[str, Any] = {}
    for base in kind.__mro__:
        for name in filter(partial(_is_later_option, base), vars(base)):
            first, *later = (each for each in kind.__mro__ if name in vars(each))
            if first is base and later:
                found[name] = vars(later[0])[name]
    return found


def _is_later_option(kind: type, name: str) -> bool:
    option = vars(kind).get("_own_options", {}).get(name)
    return _is_ours(kind) and option is not None and option.before is not None


def _is_ours(kind: type) -> bool:
    return kind.__module__.startswith(f"{_PACKAGE}.")


def serves(given: Any, meant: Any, name: str) -> bool:
    value = given.default if isinstance(given, Option) else given
    if isinstance(meant, FunctionType):
        if isinstance(given, FunctionType):
            return takes(given, len(_parameters(meant)), follow_wrapped=False)
        return callable(value) or hasattr(value, "__get__")
    if isinstance(given, FunctionType):
        return False
    if hasattr(value, "__get__"):
        return True
    if name in ("options", "declared"):
        return name == "declared" and isinstance(given, dict)
    if isinstance(meant, tuple) or name == "rules_in_force":
        is_text = isinstance(value, str) and name != "seat_names"  # which may be "XO"
        return isinstance(value, Iterable) and not is_text
    if name == "blurb":
        return value is None or isinstance(value, str)
    return name != "players" or value is None or hasattr(value, "__index__")


def _parameters(method: FunctionType) -> tuple[str, ...]:
    """Those that an override must take. A `narrowing` method's last is asked only of itself."""
    code = inspect.unwrap(method).__code__
    names: tuple[str, ...] = code.co_varnames[: code.co_argcount - hasattr(method, "narrows")]
    return names


def _error(kind: type, name: str, base: type) -> TypeError:
    meant = vars(base)[name]
    what = f"the attribute {base.__name__}.{name}"
    if isinstance(meant, FunctionType):
        what = f"the method {name}({', '.join(_parameters(meant))})"
    return TypeError(
        f"{kind.__name__} uses the name {name!r} for something of its own, which hides {what} "
        "that the game needs. Give yours another name."
    )


def require(game: Any, *names: str) -> None:
    for name in names:
        if base := game._clashes.get(name):
            raise _error(type(game), name, base)


def ours(game: G) -> G:
    """The game, with our meaning for any optional name that its class has taken."""
    return cast(G, _Unhidden(game)) if cast(Any, game)._clashes else game


class _Unhidden:
    def __init__(self, game: Any) -> None:
        self._game = game

    def __getattr__(self, name: str) -> Any:
        if not (base := self._game._clashes.get(name)):
            return getattr(self._game, name)
        game, meant = self._game, vars(base)[name]
        versions = (vars(kind)[name] for kind in type(game).__mro__[1:] if name in vars(kind))
        inherited = next((v for v in versions if callable(v) and serves(v, meant, name)), meant)
        if name in ("scene", "describe"):
            return partial(discreetly, inherited, game)
        return inherited.__get__(game) if hasattr(inherited, "__get__") else inherited
