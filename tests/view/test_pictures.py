import math
from xml.etree import ElementTree

import pytest

import piecepack_widgets as pw
from piecepack_widgets.kit.suits import COLOURS, spiral, symbol
from piecepack_widgets.render.camera import Camera, fit
from piecepack_widgets.render.motion import Transition
from piecepack_widgets.render.still import picture
from piecepack_widgets.render.svg import svg_shapes
from piecepack_widgets.shapes import Label, Polygon, circle, rect, rgba, text
from piecepack_widgets.widgets.painter import Painter

DOT = circle(0, 0, 0.4, "#ff0000")


def labels(art):
    return [(shape.text, shape.colour) for shape in art.shapes if isinstance(shape, Label)]


def holds(art, part):
    """Whether art has polygons with the part's colours and numbers of corners."""
    kinds = [(len(s.points), s.colour) for s in art.shapes if isinstance(s, Polygon)]
    return kinds.count((len(part.shapes[0].points), part.shapes[0].colour))


@pytest.mark.parametrize("suit", pw.piecepack.SUITS)
def test_the_pieces_follow_the_standard(suit):
    pack = pw.piecepack
    null, ace, four = (pack.tile_face(pack.Tile(suit, rank)) for rank in (0, 1, 4))
    assert holds(ace, symbol(suit)) == 2 * holds(null, symbol(suit)) > 0
    assert (labels(null), labels(ace), labels(four)) == ([], [], [("4", COLOURS[suit])])
    assert holds(pack.die_face(suit, 1), symbol(suit))
    assert labels(pack.die_face(suit, 0)) == labels(pack.coin_face(0)) == []
    assert holds(pack.coin_face(1), spiral("#000000"))
    assert labels(pack.coin_face(5)) == [("5", "#000000")]


def test_a_still_puts_pieces_where_the_scene_does():
    scene = pw.Scene([pw.Piece(DOT, 1, 0)], bounds=(-2, -1, 2, 1), background="#0000ff")
    image = picture(scene, 200, 100)
    assert (image.getpixel((150, 50)), image.getpixel((50, 50))) == ((255, 0, 0), (0, 0, 255))


def test_an_outline_is_hollow():
    scene = pw.Scene([pw.Piece(rect(0, 0, 1, 1, edge="#ffffff", weight=0.2), 0, 0)])
    image = picture(scene, 170, 170)
    assert image.getpixel((85, 85)) == rgba(scene.background)[:3]
    assert image.getpixel((35, 85)) == (255, 255, 255)


def test_text_in_an_icon_stays_text():
    drawing = ElementTree.fromstring(f"<svg>{svg_shapes(text('<b>&'))}</svg>")
    assert [element.text for element in drawing] == ["<b>&"]


def test_a_colour_cannot_carry_markup():
    with pytest.raises(ValueError, match="A colour is"):
        svg_shapes(circle(0, 0, 1, '"><script>'))


def test_the_camera_fits_and_centres():
    camera = fit((0, 0, 10, 10), 400, 200)
    assert (camera.to_pixels(0, 0), camera.to_scene(300, 200)) == ((100, 0), (10, 10))


def test_pieces_slide_arrive_and_leave():
    before = [pw.Piece(DOT, 0, 0, "slides"), pw.Piece(DOT, 5, 5, "leaves")]
    after = [pw.Piece(DOT, 4, 2, "slides", angle=270), pw.Piece(DOT, 9, 9, "arrives")]
    halfway = {piece.id: piece for piece in Transition(before, after).at(0.5)}
    assert (halfway["slides"].x, halfway["slides"].y, halfway["slides"].angle) == (2, 1, -45)
    assert halfway["leaves"].opacity == halfway["arrives"].opacity == 0.5
    assert Transition(after, after).is_still


def test_a_frame_sends_only_what_changed_and_never_a_nan():
    painter, sent = Painter(), []
    painter.resize(1000, 100)
    painter.canvas._canvas_manager.send = lambda _, buffers: sent.append(buffers[1].nbytes)
    row = [pw.Piece(DOT, 2 * x, 0) for x in range(20)]
    for pieces in (row, row, [*row[:-1], row[-1]._replace(y=0.1)]):
        painter.paint(pieces, Camera(25, 20, 50), "#000000")
    assert len(sent) == 2
    assert sent[0] == 20 * sent[1]
    with pytest.raises(ValueError, match="finite"):
        painter.paint([pw.Piece(text("x"), math.nan, 0)], Camera(25, 20, 50), "#000000")
    assert len(sent) == 2
