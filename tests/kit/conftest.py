import pytest

import piecepack_widgets as pw
from tests.widgets.hands import press


@pytest.fixture
def edit():
    """Opens an editor. Gives it, and a function that clicks with a tool and returns the stones."""
    opened = []

    def begin(game):
        opened.append(editor := pw.edit(game))

        def use(tool, *points):
            press(editor, tool)
            for x, y in points:
                editor._position._heard(None, {"event": "click", "x": x, "y": y}, [])
            return editor.match.state.stones

        return editor, use

    yield begin
    for editor in opened:
        editor.close()
