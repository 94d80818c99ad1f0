"""Whether a user's function can be called as we would call it."""

from collections.abc import Callable
from inspect import signature


def takes(function: Callable[..., object], arguments: int, follow_wrapped: bool = True) -> bool:
    try:
        signature(function, follow_wrapped=follow_wrapped).bind(*range(arguments))
    except TypeError:
        return False
    return True
