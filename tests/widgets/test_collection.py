import gc
import threading
import weakref

import pytest

import piecepack_widgets as pw
from piecepack_widgets.sitting.clock import LOCK


@pytest.mark.parametrize("open_widget", [pw.play, pw.learn, pw.explore, pw.edit])
def test_collecting_a_closed_widget_never_makes_a_thread_wait_for_the_lock(open_widget):
    widgets = [open_widget(pw.PieceHack)]
    widgets[0].close()
    alive = weakref.ref(widgets[0])
    collector = threading.Thread(target=lambda: (widgets.clear(), gc.collect()))
    with LOCK:
        collector.start()
        collector.join(20)
        assert not collector.is_alive()
    assert alive() is None
