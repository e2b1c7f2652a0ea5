import errno
import os
import threading

import pytest

from lsr.files import check_writable, write_whole


def test_a_file_is_replaced_through_its_link_and_keeps_its_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o600)
    link.symlink_to(real)
    write_whole(link, "é\n")
    assert real.read_bytes() == "é\n".encode()
    assert link.is_symlink()
    assert real.stat().st_mode & 0o777 == 0o600
    assert sorted(os.listdir(tmp_path)) == ["link", "real"]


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
    with pytest.raises(FileNotFoundError, match=r"absent/new\.csv"):
        check_writable(tmp_path / "absent" / "new.csv")
    with pytest.raises(IsADirectoryError):
        check_writable(tmp_path)


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    check_writable(pipe)
    writer = threading.Thread(target=write_whole, args=(pipe, "through"))
    writer.start()
    assert pipe.read_text() == "through"
    writer.join()
    assert pipe.is_fifo()
