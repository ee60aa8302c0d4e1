"""Random numbers that depend on the position alone, and are the same on every machine."""

import hashlib

import numpy as np
from numpy.typing import NDArray

from codebreaker_engine.solver.kernels.compiling import helper, kernel
from codebreaker_engine.solver.kernels.hashing import mix

_GOLDEN = -0x61C8864680B583EB  # SplitMix64's increment


def seed_of(*arrays: NDArray[np.uint8]) -> int:
    digest = hashlib.sha256(b"".join(array.tobytes() for array in arrays)).digest()
    return int.from_bytes(digest[:7])


@helper
def draw(seed: int, number: int) -> int:
    """The `number`-th 64 random bits of a seed's sequence."""
    return mix(seed + number * _GOLDEN)


@helper
def below(bits: int, limit: int) -> int:
    """A number from 0 to `limit - 1`, from the lowest 16 of some random bits."""
    return (bits & 0xFFFF) * limit >> 16


@kernel
def draws_below(seed: int, limit: int, count: int) -> NDArray[np.int64]:
    """Random numbers from 0 to `limit - 1`. numpy's generators may change between versions."""
    numbers = np.empty(count, np.int64)
    for number in range(count):
        numbers[number] = (draw(seed, number) & 2**62 - 1) % limit
    return numbers
