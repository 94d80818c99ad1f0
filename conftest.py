"""Settings for every test and notebook."""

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


def pytest_collectstart(collector):
    """nbval compares positions as text. HTML holds pictures, whose bytes vary with Pillow."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
