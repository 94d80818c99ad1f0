"""`to_csv` replaces a file whole, and still writes to what cannot be replaced."""

import errno
import os
import sys

import pytest

import piecepack_widgets as pw
from tests.lab.toys import Race

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs pipes and /dev")


@pytest.fixture(scope="module")
def results():
    return pw.simulate(Race, games=3)


def failing(code):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    return fail


@pytest.mark.parametrize(
    "make_report",
    [
        lambda: pw.simulate(Race, games=3),
        lambda: pw.compare(Race, Race(laps=2), games=3),
        lambda: pw.sweep(Race, {"laps": [2, 3]}, games=3),
    ],
    ids=["simulate", "compare", "sweep"],
)
def test_a_failed_write_leaves_the_older_file_whole(make_report, tmp_path, monkeypatch):
    report, path = make_report(), tmp_path / "rows.csv"
    path.write_text("older rows")
    with monkeypatch.context() as full_disk:
        full_disk.setattr(os, "fsync", failing(errno.ENOSPC))
        with pytest.raises(OSError, match=r"rows\.csv"):
            report.to_csv(path)
    assert path.read_text(encoding="utf-8") == "older rows"
    assert list(tmp_path.iterdir()) == [path]
    report.to_csv(path)
    assert path.read_bytes().decode() == report.to_csv()


@pytest.mark.parametrize("code", [errno.EACCES, errno.EBUSY])
def test_a_file_that_cannot_be_replaced_is_written_in_place(results, code, tmp_path, monkeypatch):
    path = tmp_path / "rows.csv"
    path.write_text("older rows")
    monkeypatch.setattr(os, "replace", failing(code))
    results.to_csv(path)
    assert path.read_bytes().decode() == results.to_csv()


@posix_only
def test_a_pipe_gets_the_rows(results, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        results.to_csv(pipe)
        assert reader.read().decode() == results.to_csv()


@posix_only
def test_standard_output_gets_the_rows_when_it_leads_to_a_file(results, capfd):
    results.to_csv("/dev/stdout")
    assert capfd.readouterr().out == results.to_csv()
