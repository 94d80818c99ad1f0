"""Set up piecepack-widgets in .venv, then open the games, or run the tests or benchmarks.

    python run.py [FOLDER] [JupyterLab's flags]
    python run.py test [pytest's arguments]
    python run.py benchmark [PART ...]

Any Python can read this file, so that an old one is told what is needed.
"""

import hashlib
import os
import signal
import subprocess
import sys

OLDEST_PYTHON = (3, 11)
ROOT = os.path.dirname(os.path.abspath(__file__))
VENV = os.path.join(ROOT, ".venv")
PYTHON = os.path.join(VENV, *(["Scripts", "python.exe"] if os.name == "nt" else ["bin", "python"]))
EXTRAS = ["", "[test]", "[benchmark]"]  # each includes those before it
# A notebook's cells share a kernel, so each file stays on one worker.
PYTEST = ["-m", "pytest", "--nbval", "--nbval-current-env", "-n", "2", "--dist", "loadfile"]


def main(arguments):
    if sys.version_info[:2] < OLDEST_PYTHON:
        sys.exit(
            "piecepack-widgets needs Python 3.11 or newer, and this is "
            + ".".join(map(str, sys.version_info[:3]))
            + ". Get one from https://www.python.org/downloads/ and run this file with it."
        )
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__.rsplit("\n\n", 1)[0])
    elif arguments[:1] == ["test"]:
        set_up("[test]")
        os.chdir(ROOT)
        hand_over(PYTEST + arguments[1:])
    elif arguments[:1] == ["benchmark"]:
        set_up("[benchmark]")
        os.chdir(ROOT)
        hand_over(["-m", "tests.benchmarks"] + arguments[1:])
    else:
        set_up("")
        hand_over(["-m", "piecepack_widgets.cli"] + arguments)


def set_up(extras):
    """Install the package, unless this pyproject.toml was already installed from this folder."""
    with open(os.path.join(ROOT, "pyproject.toml"), "rb") as file:
        digest = hashlib.sha256(file.read() + os.fsencode(ROOT)).hexdigest()[:16]
    stamp = os.path.join(VENV, "installed-" + digest)
    enough = EXTRAS[EXTRAS.index(extras) :]
    if works("-c", "") and any(os.path.exists(stamp + each) for each in enough):
        return
    print("Setting up " + VENV + ". The first time takes a few minutes.")
    sys.stdout.flush()
    make_environment()
    if subprocess.call(pip() + ["install", "-e", "." + extras], cwd=ROOT):
        sys.exit("The installation failed, as pip says above. Put that right and run this again.")
    with open(stamp + extras, "w"):
        pass


def make_environment():
    if works("-c", "import sys; sys.exit(sys.version_info < " + repr(OLDEST_PYTHON) + ")"):
        return
    if os.path.exists(VENV):
        sys.exit(VENV + " is broken, or holds an old Python. Delete it and run this again.")
    if subprocess.call([sys.executable, "-m", "venv", "--without-pip", VENV]):
        sys.exit("Python could not make " + VENV + ", as it says above.")


def pip():
    """Debian's and Ubuntu's Python cannot give an environment a pip, but may have one to lend."""
    if works("-m", "pip", "--version") or works("-m", "ensurepip"):
        return [PYTHON, "-m", "pip"]
    borrowed = [sys.executable, "-m", "pip", "--python", PYTHON]
    if not succeeds(borrowed + ["--version"]):
        sys.exit(
            "This Python comes without pip. On Debian or Ubuntu, run "
            "'sudo apt install python3-venv', and then this again."
        )
    return borrowed


def works(*arguments):
    return succeeds([PYTHON] + list(arguments))


def succeeds(command):
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def hand_over(arguments):
    """Give way to the environment's Python, which then has the say over Ctrl+C."""
    command = [PYTHON] + arguments
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
