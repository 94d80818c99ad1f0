"""Whether a worker would play by the same code as the process that sends it games.

A worker imports a module from its file, once. So it can be behind a module that was reloaded, and
ahead of one that was edited and not reloaded.
"""

from __future__ import annotations

import inspect
import os
import sys
import sysconfig
from collections.abc import Iterator
from dataclasses import is_dataclass
from functools import cache, cached_property, partial
from hashlib import blake2b
from types import CodeType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any

from .plan import Plan

Prints = dict[str, bytes]

_PACKAGE = __name__.partition(".")[0]
_PLAIN = (type(None), bool, int, float, str, bytes, range)
_KEYS = (bool, int, str)
_LARGEST_TABLE = 200  # entries


class Imports:
    """Tells when workers that are kept between runs must be started anew."""

    def __init__(self) -> None:
        self._specs: dict[str, object] = {}
        self._places: list[str] = []

    def have_changed(self) -> bool:
        """Since it was last asked. Reloading a module gives it a new spec."""
        modules = [(n, m) for n, m in list(sys.modules.items()) if type(m) is ModuleType]
        specs = {name: module.__spec__ for name, module in modules}
        places = [os.getcwd(), *sys.path]
        is_reloaded = any(specs.get(name, old) is not old for name, old in self._specs.items())
        has_moved = bool(self._places) and places != self._places
        self._specs, self._places = self._specs | specs, places
        return is_reloaded or has_moved


def differing(prints: Prints, others: Prints) -> set[str]:
    return {name for name, digest in prints.items() if others.get(name, digest) != digest}


def defined_again(plan: Plan) -> list[str]:
    """The plan's classes and functions whose names now stand for newer ones."""
    parts: list[Any] = [*type(plan.game).__mro__, *plan.bots, *plan.metrics.values()]
    named = (each for each in parts if isinstance(each, type | FunctionType))
    return sorted({each.__name__ for each in named if _has_a_successor(each)})


def _has_a_successor(old: type | FunctionType) -> bool:
    new = getattr(sys.modules.get(old.__module__), old.__qualname__, old)
    # A decorator's wrapper takes the name too, but it is not a newer one.
    return type(new) is type(old) and inspect.unwrap(new) is not inspect.unwrap(old)


def fingerprints(plan: Plan) -> Prints:
    """A digest of each function and constant that the game, the bots and the metrics can reach.

    A cache differs from process to process in what it has, and not in what it says. So each entry
    of a dict has a name of its own, a list's name has its length, and None counts as not there.
    """
    found, seen = {}, {}
    waiting: list[tuple[str, Any]] = [("", each) for each in (plan.game, *plan.bots)]
    waiting += (("", metric) for metric in plan.metrics.values())
    for name, value in waiting:
        if name and value is not None and (text := _spelled_out(value)):
            found[name] = blake2b(text.encode(errors="replace"), digest_size=8).digest()
        if id(value) not in seen:
            seen[id(value)] = value
            waiting += _reached_from(value)
            waiting += _entries_of(name, value) if name else ()
    return found


def _entries_of(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Of a small table of settings."""
    if type(value) is dict and len(value) <= _LARGEST_TABLE:
        entries = [*value.items()]
        yield from ((f"{name}[{_spelled_out(k)}]", v) for k, v in entries if type(k) in _KEYS)
    elif type(value) is list and len(value) <= _LARGEST_TABLE:
        yield from ((f"{name}[{at}] of {len(value)}", each) for at, each in enumerate(value))
    elif isinstance(value, SimpleNamespace) or (is_dataclass(value) and type(value) is not type):
        fields = [*getattr(value, "__dict__", {}).items()]
        yield from ((f"{name}.{field}", each) for field, each in fields)


def _reached_from(value: Any) -> Iterator[tuple[str, Any]]:
    """What is made inside a function has no name."""
    if isinstance(value, type):
        yield from (("", base) for base in value.__bases__)
        if _is_users(value.__module__) or value.__module__.startswith(f"{_PACKAGE}.games"):
            owner = _name(value.__module__, value.__qualname__)
            members = {
                name: _unwrapped(member)
                for name, member in vars(value).items()
                if not name.startswith("__") or isinstance(member, FunctionType)
            }
            yield owner, frozenset(name for name in members if _spelled_out(members[name]))
            yield from ((owner and f"{owner}.{name}", each) for name, each in members.items())
    elif isinstance(value, FunctionType):
        if _is_users(module := value.__globals__.get("__name__", "")):
            yield _name(module, value.__qualname__), value
            yield from _globals_of(value, module)
    elif _unwrapped(value) is not value:
        yield "", _unwrapped(value)
    elif isinstance(value, tuple):
        yield from (("", item) for item in value)
    elif _is_users(type(value).__module__) or type(value).__module__.startswith(_PACKAGE):
        yield "", type(value)


def _globals_of(function: FunctionType, module: str) -> Iterator[tuple[str, Any]]:
    names = set(_names_in(function.__code__))
    for name in names & function.__globals__.keys():
        value = function.__globals__[name]
        yield _name(module, name), _unwrapped(value)
        if isinstance(value, ModuleType) and _is_users(value.__name__):
            for inner in names & vars(value).keys():
                yield _name(value.__name__, inner), _unwrapped(vars(value)[inner])


def _unwrapped(value: Any) -> Any:
    if isinstance(value, MethodType | staticmethod | classmethod):
        return value.__func__
    if isinstance(value, partial | cached_property):
        return value.func
    return value.fget if isinstance(value, property) else value


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)


def _name(module: str, name: str) -> str:
    return "" if "<" in name else f"{module}.{name}"


@cache
def _is_users(module: str) -> bool:
    file = getattr(sys.modules.get(module), "__file__", None) or ""
    libraries = tuple(map(sysconfig.get_path, ("stdlib", "purelib", "platlib")))
    is_ours = module.partition(".")[0] == _PACKAGE
    return module == "__main__" or bool(file and not (is_ours or file.startswith(libraries)))


def _spelled_out(value: Any) -> str:
    """The same in every process. It is empty for a value that can change."""
    if type(value) in _PLAIN:
        return repr(value)
    if isinstance(value, FunctionType):
        return _spelled_out((value.__code__, value.__defaults__))
    if isinstance(value, CodeType):
        return _spelled_out((value.co_code, value.co_consts, value.co_names))
    if isinstance(value, tuple):
        return str(list(map(_spelled_out, value)))
    if isinstance(value, frozenset):
        return str(sorted(map(_spelled_out, value)))
    if is_dataclass(value) and not isinstance(value, type) and value.__dataclass_params__.frozen:  # type: ignore[attr-defined]
        return _spelled_out(tuple(getattr(value, name) for name in value.__dataclass_fields__))
    return ""
