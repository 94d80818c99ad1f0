"""Naming the notebook cell that is running, so that it finds its games when it is run again."""

from __future__ import annotations

import os
from collections import Counter
from hashlib import blake2b
from typing import Any

from IPython.core.getipython import get_ipython

_calls: Counter[str] = Counter()  # in the present run of a cell, which may open several tables


def _request() -> dict[str, Any]:
    kernel = getattr(get_ipython(), "kernel", None)
    return kernel.get_parent() if kernel else {}


def is_cell_named() -> bool:
    return bool(_request().get("metadata", {}).get("cellId"))


def running_cell(purpose: str) -> str:
    """A short name. Where the front end does not name cells, `purpose` stands in for one."""
    if is_cell_named():
        request = _request()
        cell, run = request["metadata"]["cellId"], request["header"]["msg_id"]
        calls = _calls[run] + 1
        _calls.clear()
        _calls[run] = calls
        purpose = f"{cell}/{calls}"
    # Two notebooks can give their cells the same ids, as the tutorials do.
    notebook = os.environ.get("JPY_SESSION_NAME") or os.path.abspath(os.curdir)
    return blake2b(ascii((notebook, purpose)).encode(), digest_size=6).hexdigest()
