"""What a tutorial costs with all its cells run, in a real JupyterLab."""

import shutil
import tempfile
from pathlib import Path

from tests.benchmarks.figures import FIND_THE_PEAK, Figure, seconds
from tests.browser.lab import Lab, chromium, serve

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


def tutorials():
    with tempfile.TemporaryDirectory() as root, serve(root) as server, chromium() as browser:
        for path in sorted(NOTEBOOKS.glob("0[1-4]_*.ipynb")):
            shutil.copy(path, root)
            lab = Lab(browser, server)
            lab.open(path.name)
            yield Figure(f"Running every cell of {path.stem}", seconds(lab.run_all), "s")
            yield Figure(
                "The kernel's peak memory", lab.exec(FIND_THE_PEAK, "peak"), "MB", at_most=250
            )
            lab.close()
