"""The stylesheets and scripts that lie beside this file."""

from functools import cache
from importlib.resources import files


@cache
def packaged_text(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
