"""Strategy files on disk may be compressed with gzip."""

import gzip
import io
import zlib

from codebreaker_engine import InvalidStrategyError

GZIP_MAGIC = b"\x1f\x8b"
# A small file can unpack to any size, so the limit is three times the largest board's tree.
MAX_UNPACKED_MIB = 128


def unpacked(data: bytes) -> bytes:
    if not data.startswith(GZIP_MAGIC):
        return data
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_UNPACKED_MIB * 2**20 + 1)
    except (OSError, EOFError, zlib.error) as fault:
        raise InvalidStrategyError(f"The compressed file is damaged: {fault}.") from None
    if len(content) > MAX_UNPACKED_MIB * 2**20:
        raise InvalidStrategyError(f"The file unpacks to more than {MAX_UNPACKED_MIB} MiB.")
    return content
