"""HTML from Jinja2 templates, in which every value is escaped unless it is `Markup`."""

from __future__ import annotations

import re
from base64 import b64encode
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

_MATHS = re.compile(r"\$.*\$|\\(?:[$(\[\\]|(?:begin|ref|eqref)\s*\{)", re.DOTALL)


def reads_as_maths(text: str) -> bool:
    """Whether Jupyter's MathJax would change the text, where it is allowed to."""
    return bool(_MATHS.search(text))


@cache
def macros(package: str, name: str) -> Any:
    """The macros of `templates/<name>.html` in a package, as functions that return `Markup`."""
    return _environment(package).get_template(f"{name}.html").module


@cache
def _environment(package: str) -> Environment:
    environment = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters["base64"] = lambda data: b64encode(data).decode()
    return environment
