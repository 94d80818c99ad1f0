import pytest

import piecepack_widgets as pw


def opening(function):
    """A fixture that opens widgets and closes them. A failure shown in one fails the test."""

    @pytest.fixture
    def fixture():
        widgets = []

        def opened(*args, **kwargs):
            widgets.append(function(*args, **kwargs))
            return widgets[-1]

        yield opened
        failures = [widget._failure.value for widget in widgets]
        for widget in widgets:
            widget.close()
        assert not any(failures)

    return fixture


play, learn, review, edit = map(opening, (pw.play, pw.learn, pw.review, pw.edit))
