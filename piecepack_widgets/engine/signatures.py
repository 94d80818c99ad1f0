"""The signature of a user's function, and whether it can be called as we would call it."""

import inspect
import sys
from collections.abc import Callable
from functools import partial

if sys.version_info >= (3, 14):  # an annotation may then name a class that is not yet defined
    from annotationlib import Format

    signature = partial(inspect.signature, annotation_format=Format.FORWARDREF)
else:
    signature = partial(inspect.signature)


def takes(function: Callable[..., object], arguments: int, follow_wrapped: bool = True) -> bool:
    try:
        signature(function, follow_wrapped=follow_wrapped).bind(*range(arguments))
    except TypeError:
        return False
    return True
