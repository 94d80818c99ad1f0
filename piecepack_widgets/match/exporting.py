"""A position as a PNG or an SVG, and a game as a GIF."""

from __future__ import annotations

import io
from collections.abc import Generator, Sequence
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from PIL import Image

from ..engine.additions import description
from ..engine.clashes import ours
from ..engine.events import heard_by
from ..engine.game import AnyGame
from ..engine.scene import Panel, Piece, Row, Scene, View
from ..engine.wording import brief, listing
from ..progress import progress_line
from ..render.svg import svg_document
from ..shapes import PAPER, text
from .files import write_whole
from .poster import Layout, Poster
from .tree import Node, is_same_turn
from .words import headline

KINDS = ("png", "svg", "gif")
_MOST_FRAMES, _MOST_SENTENCES = 150, 3
_FRAME, _LAST_FRAME = 900, 4000  # milliseconds
_PALETTE_SAMPLES = 6  # frames

Drawing = Generator[float, None, bytes]


def write_picture(path: str | PathLike[str], game: AnyGame, node: Node, view: View) -> None:
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in KINDS:
        endings = listing((f".{each}" for each in KINDS), "or")
        raise ValueError(f"{brief(fspath(path))} must end in {endings}. To keep a game, save it.")
    work = drawing(game, node, view, kind)
    with progress_line(True) as tell:
        try:
            while True:
                tell(f"Drawing: {next(work):.0%}")
        except StopIteration as end:
            contents = end.value
    write_whole(path, contents)


def drawing(game: AnyGame, node: Node, view: View, kind: str) -> Drawing:
    """It yields the share that is done, so that a table can answer clicks meanwhile."""
    if kind == "gif":
        return (yield from _film(game, node, view))
    layout = Layout([poster := _posters(game, [node], view)[0]])
    if kind == "svg":
        title = f"{poster.heading}. {description(game, node.state, view)}"
        return svg_document(layout.pieces(poster), layout.width, layout.height, title).encode()
    return _saved(layout.image(poster, density=2), "PNG")


def _film(game: AnyGame, end: Node, view: View) -> Drawing:
    posters = _posters(game, _shown(end.path()), view)
    layout, images = Layout(posters), []
    for poster in posters:
        images.append(layout.image(poster, density=1))
        yield len(images) / len(posters)
    # With one palette, colours do not flicker, and only what has changed is stored.
    samples = images[:: -max(len(images) // _PALETTE_SAMPLES, 1)]
    strip = Image.new("RGB", (images[0].width, images[0].height * len(samples)))
    for at, image in enumerate(samples):
        strip.paste(image, (0, at * image.height))
    palette = strip.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in images)
    times = [*[_FRAME] * len(rest), _LAST_FRAME]
    return _saved(first, "GIF", save_all=True, append_images=rest, duration=times, loop=0)


def _shown(line: Sequence[Node]) -> Sequence[Node]:
    """Every move; in a long game the end of every turn; and in a very long one, some of those."""
    if len(line) <= _MOST_FRAMES:
        return line
    turns = [node for node in line[1:-1] if node.parent and not is_same_turn(node.parent, node)]
    turns = turns or list(line[1:-1])
    return [line[0], *turns[:: -(-len(turns) // (_MOST_FRAMES - 2))], line[-1]]


def _posters(game: AnyGame, nodes: Sequence[Node], view: View) -> list[Poster]:
    """A game that draws nothing is shown in words."""
    scenes = [ours(game).scene(node.state, view) for node in nodes]
    if not any(scene.pieces for scene in scenes):
        scenes = [*map(_written_out, scenes, (description(game, n.state, view) for n in nodes))]
    return [_poster(game, node, scene, view) for node, scene in zip(nodes, scenes, strict=True)]


def _poster(game: AnyGame, node: Node, scene: Scene, view: View) -> Poster:
    if scene.hand and view.seat is not None:
        rows = [Row("", card.title, [card.art] if card.art else []) for card in scene.hand]
        scene = replace(
            scene, panels=[*scene.panels, Panel(f"{view.names[view.seat]} holds", rows)]
        )
    told = heard_by(view.seat, node.events[-_MOST_SENTENCES:])
    moment = f"move {node.depth}" if node.move is not None else "the opening"
    heading = f"{game.title}, {moment}. {headline(node.state, view.names)}"
    # The dice of the deal may have decided a secret.
    return Poster(scene, heading, node.rolls if node.move is not None else (), " ".join(told))


def _written_out(scene: Scene, description: str) -> Scene:
    lines = description.split("\n")
    pieces = [
        Piece(text(line, size=0.65, align="left", width=19), 0.5, at + 1)
        for at, line in enumerate(lines)
    ]
    return replace(
        scene, pieces=pieces, bounds=(0, 0, 20, max(len(lines) + 1, 15)), background=PAPER
    )


def _saved(image: Image.Image, kind: str, **settings: Any) -> bytes:
    image.save(file := io.BytesIO(), kind, **settings)
    return file.getvalue()
