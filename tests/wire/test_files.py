import pytest

from codebreaker_wire.files import write_atomically


def test_a_write_that_fails_leaves_the_old_file_and_no_draft(tmp_path):
    def chunks():
        yield b"half"
        raise OSError("The disk is full.")

    path = tmp_path / "results.json"
    write_atomically(path, [b"o", b"ld"], private=True)
    with pytest.raises(OSError, match="full"):
        write_atomically(path, chunks())
    assert [(each, each.read_bytes()) for each in tmp_path.iterdir()] == [(path, b"old")]
    assert path.stat().st_mode & 0o077 == 0
