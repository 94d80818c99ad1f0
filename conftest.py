"""Settings for every test and notebook."""

import os
import random

import pytest
from hypothesis import HealthCheck, settings

# The same examples on every run, and no timing: a busy machine must not fail a test.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# No test or notebook may read or write the games of whoever runs it.
os.environ["PIECEPACK_WIDGETS_DATA"] = "off"


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("PIECEPACK_WIDGETS_DATA", str(folder))
    return folder


@pytest.fixture(autouse=True)
def same_luck(monkeypatch):
    """A match with no seed gets the same one on every run of a test."""
    monkeypatch.setattr("secrets.randbelow", random.Random(0).randrange)


def pytest_collectstart(collector):
    """nbval compares positions as text. HTML holds pictures, whose bytes vary with Pillow."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
