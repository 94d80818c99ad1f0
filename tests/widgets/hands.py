"""Using a widget as a person would, without a browser."""

import asyncio
import re
from html import unescape

import ipywidgets as w
from ipycanvas import Canvas


def visible(widget):
    if getattr(widget.layout, "display", None) != "none" and "pw-unseen" not in widget._dom_classes:
        yield widget
        for child in getattr(widget, "children", ()):
            yield from visible(child)


def markup(widget):
    return " ".join(each.value for each in visible(widget) if isinstance(each, w.HTML))


def words(widget, css_class=None):
    if css_class:
        widget = next(each for each in visible(widget) if css_class in each._dom_classes)
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", markup(widget))).split())


def buttons(widget):
    return [b.description for b in visible(widget) if isinstance(b, w.Button) and not b.disabled]


def control(widget, description):
    found = [each for each in visible(widget) if getattr(each, "description", "") == description]
    assert found, f"No {description!r}. The buttons are {buttons(widget)}."
    return found[0]


def press(widget, label):
    assert label in buttons(widget)
    control(widget, label).click()


def send(table, event, **content):
    canvas = next(each for each in visible(table) if isinstance(each, Canvas))
    canvas._handle_custom_msg({"event": event, **content}, [])


def pixels(table, x, y):
    return dict(zip("xy", table._field.board.to_pixels(x, y), strict=True))


def click(table, x, y):
    send(table, "mouse_down", **pixels(table, x, y))


def upload(widget, name, content):
    file = {"name": name, "type": "", "size": len(content), "content": memoryview(content)}
    control(widget, "Open a saved game").set_state({"value": [file | {"last_modified": 0}]})


def live_widgets():
    return len(w.widgets.widget._instances)


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)
