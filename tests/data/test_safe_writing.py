import errno
import os
import subprocess
import sys
import threading

import pytest

from lsr.files import check_writable, write_whole


def test_a_file_is_replaced_and_keeps_its_permissions(tmp_path):
    (path := tmp_path / "real").write_text("old")
    path.chmod(0o600)
    mode = path.stat().st_mode  # Windows keeps only whether it is read-only
    write_whole(path, "é\n")
    assert (path.read_bytes(), path.stat().st_mode) == ("é\n".encode(), mode)
    assert os.listdir(tmp_path) == ["real"]


def test_a_file_is_replaced_through_its_link(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    try:
        link.symlink_to(real)
    except OSError:
        pytest.skip("Windows lets only some accounts make links")
    write_whole(link, "new")
    assert (real.read_text(), link.is_symlink()) == ("new", True)
    assert sorted(os.listdir(tmp_path)) == ["link", "real"]


def test_a_file_that_another_program_has_locked_is_found_out_before_the_work(tmp_path, monkeypatch):
    def locked(name, *rest, unlocked=os.open):
        if os.path.basename(name) == "open.csv":
            raise OSError(errno.EACCES, "Permission denied")
        return unlocked(name, *rest)

    (path := tmp_path / "open.csv").write_text("old")
    monkeypatch.setattr(os, "open", locked)
    with pytest.raises(PermissionError, match=r"open\.csv"):
        check_writable(path)


def test_the_null_device_is_written_to_and_not_replaced():
    check_writable(os.devnull)
    write_whole(os.devnull, "gone")
    assert not os.path.isfile(os.devnull)


@pytest.mark.skipif(not os.path.isdir("/dev/fd"), reason="Windows has no names for open files")
@pytest.mark.parametrize("mode", ["a", "w"])
def test_output_that_is_sent_to_a_log_comes_after_what_is_there(tmp_path, mode):
    (link := tmp_path / "link").symlink_to("/dev/stdout")
    names = ["/dev/stdout", "/dev/stderr", "/dev/fd/1", str(link)]
    code = f"import lsr.files as f\nfor n in {names}: f.check_writable(n); print('to'); f.write_whole(n, n + ' ')"
    with (log := tmp_path / "log").open(mode) as stream:
        print("earlier", file=stream, flush=True)
        subprocess.run([sys.executable, "-c", code], stdout=stream, stderr=stream, check=True, timeout=60)
        print("later", file=stream)
    assert log.read_text().split() == ["earlier", *(word for name in names for word in ("to", name)), "later"]
    with log.open() as stream, pytest.raises(OSError, match="/dev/fd/"):
        check_writable(f"/dev/fd/{stream.fileno()}")


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch, failure):
    def fail(descriptor):
        raise failure

    path = tmp_path / "model.json"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(type(failure)):
        write_whole(path, "new")
    assert path.read_text() == "old"
    assert os.listdir(tmp_path) == ["model.json"]


def test_the_check_names_the_users_path_and_writes_nothing(tmp_path):
    check_writable(tmp_path / "new.csv")
    assert os.listdir(tmp_path) == []
    with pytest.raises(FileNotFoundError, match=r"absent.+new\.csv"):
        check_writable(tmp_path / "absent" / "new.csv")
    with pytest.raises(IsADirectoryError):
        check_writable(tmp_path)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no pipes among its files")
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    check_writable(pipe)
    writer = threading.Thread(target=write_whole, args=(pipe, "through"))
    writer.start()
    assert pipe.read_text() == "through"
    writer.join()
    assert pipe.is_fifo()
