"""Reading and writing strategy files, with messages for people."""

import gzip
import sys
import tempfile
from pathlib import Path

from codebreaker_engine import InvalidRequestError
from codebreaker_wire.compressed import unpacked
from codebreaker_wire.files import cannot, write_atomically


def read(path: Path) -> bytes:
    """The file's content, unpacked if it is compressed. `-` is standard input."""
    try:
        return unpacked(sys.stdin.buffer.read() if str(path) == "-" else path.read_bytes())
    except OSError as fault:
        raise cannot("read", path, fault) from None


def is_device(path: Path) -> bool:
    """Whether the path is something like /dev/stdout, which must be written to and not replaced."""
    is_stream = str(path) in ("-", "/dev/stdout", "/dev/stderr") or path.parent == Path("/dev/fd")
    try:
        return is_stream or path.is_char_device() or path.is_fifo()
    except OSError as fault:
        raise cannot("write", path, fault) from None


def check_writable(path: Path) -> None:
    """Fail now, and not after an hour's search."""
    if is_device(path):
        return
    if path.is_dir():
        raise InvalidRequestError(f"Cannot write {path}: it is a folder. Name a file.")
    try:
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
    except OSError as fault:
        raise cannot("write", path, fault) from None


def write(path: Path, data: bytes) -> None:
    """Write all of the file or none of it."""
    if path.suffix == ".gz":
        data = gzip.compress(data, mtime=0)
    try:
        if str(path) == "-":
            sys.stdout.buffer.write(data)
        elif is_device(path):
            path.write_bytes(data)
        else:
            write_atomically(path.resolve(), [data])
    except OSError as fault:
        raise cannot("write", path, fault) from None
