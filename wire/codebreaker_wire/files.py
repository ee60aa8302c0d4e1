"""Reading a text file and replacing a file, for the command and the arena alike."""

import os
import uuid
from collections.abc import Iterable
from pathlib import Path

from codebreaker_engine import InvalidRequestError


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as fault:
        raise cannot("read", path, fault) from None
    except UnicodeDecodeError:
        raise InvalidRequestError(f"{path} is not UTF-8. Save it again as UTF-8.") from None


def write_atomically(
    path: Path, chunks: Iterable[bytes], *, private: bool = False, draft: Path | None = None
) -> None:
    """A reader finds the old file or the whole new one, even after a crash.

    The content is first written to `draft`, which must be on the same file system, and is by
    default a hidden file beside `path`. Only its owner can read a `private` file.
    """
    draft = draft or path.with_name(f".codebreaker-{uuid.uuid4().hex}.tmp")
    draft.unlink(missing_ok=True)
    draft.touch(0o600 if private else 0o666, exist_ok=False)
    try:
        with draft.open("wb") as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def cannot(action: str, path: Path, fault: Exception) -> InvalidRequestError:
    cause = getattr(fault, "strerror", None) or fault
    return InvalidRequestError(f"Cannot {action} {path}: {cause}.")
