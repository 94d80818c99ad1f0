"""The font of still pictures, which also measures text for the canvas and for icons."""

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from PIL import ImageFont

from ..shapes import Label

# Verdana is about as wide as DejaVu Sans, so text that fits in one fits in the other.
FAMILY = "'DejaVu Sans', Verdana, sans-serif"
_MEASURING_SIZE = 64


@cache
def _folder() -> Path:
    """Matplotlib ships DejaVu Sans. Importing it only to ask where would take half a second."""
    spec = find_spec("matplotlib")
    assert spec is not None
    assert spec.origin is not None
    return Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf"


@lru_cache(maxsize=256)
def font(pixels: int, bold: bool) -> ImageFont.FreeTypeFont:
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return ImageFont.truetype(_folder() / name, max(pixels, 1))


@lru_cache(maxsize=4096)
def text_width(text: str, bold: bool = False) -> float:
    """In font sizes."""
    return font(_MEASURING_SIZE, bold).getlength(text) / _MEASURING_SIZE


def fitted_size(label: Label) -> float:
    if label.width is None or not label.text:
        return label.size
    return min(label.size, label.width / max(text_width(label.text, label.bold), 1e-6))
