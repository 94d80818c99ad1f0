import errno
import os
import stat
import time

import pytest

import piecepack_widgets as pw
from tests.saves.helpers import essence, short_match

posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX links and permissions")


def test_saving_makes_the_folder_and_leaves_one_file(tmp_path):
    path = tmp_path / "new" / "földer" / "game.json"
    short_match().save(str(path))
    assert essence(pw.load(path)) == essence(short_match())
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space"), KeyboardInterrupt()])
def test_a_failed_save_leaves_the_last_one_whole(step, failure, tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    short_match().save(path)
    before = path.read_bytes()

    def fail(*_):
        raise failure

    monkeypatch.setattr(os, step, fail)
    with pytest.raises(type(failure)):
        pw.Match(pw.PieceHack).save(path)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


@posix
def test_a_link_stays_a_link_and_the_file_keeps_its_permissions(tmp_path):
    real, link = tmp_path / "real.json", tmp_path / "link.json"
    real.touch()
    real.chmod(0o640)
    link.symlink_to(real)
    short_match().save(link)
    assert link.is_symlink()
    assert pw.load(real).names == ("Zoë",)
    assert stat.S_IMODE(real.stat().st_mode) == 0o640


@posix
def test_a_new_file_has_the_usual_permissions(tmp_path):
    (tmp_path / "usual").touch()
    short_match().save(tmp_path / "game.json")
    assert (tmp_path / "game.json").stat().st_mode == (tmp_path / "usual").stat().st_mode


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    path.write_text("precious")
    monkeypatch.setattr(os, "access", lambda *_: False)  # chmod would not stop root
    with pytest.raises(PermissionError, match=r"read-only.*game\.json"):
        short_match().save(path)
    assert path.read_text(encoding="utf-8") == "precious"


@posix
def test_only_an_ordinary_file_is_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path in (tmp_path, tmp_path / "pipe"):
        with pytest.raises(OSError, match="Not an ordinary file"):
            short_match().save(path)
    assert (tmp_path / "pipe").is_fifo()


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    short_match().save("~/game.json")
    assert pw.load("~/game.json").seed == pw.load(tmp_path / "game.json").seed == 7


def test_a_missing_file_is_an_os_error(tmp_path):
    with pytest.raises(FileNotFoundError):
        pw.load(tmp_path / "none.json")


def test_a_later_save_clears_the_drafts_of_a_killed_kernel_and_nothing_else(tmp_path):
    dead, live = tmp_path / f".saving-{'a' * 16}", tmp_path / f".saving-{'b' * 16}"
    for path in (dead, live, mine := tmp_path / ".saving-my-notes"):
        path.touch()
    for path in (dead, mine):
        os.utime(path, (0, time.time() - 120))
    short_match().save(tmp_path / "game.json")
    assert set(tmp_path.iterdir()) == {live, mine, tmp_path / "game.json"}
