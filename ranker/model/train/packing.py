"""How a vector is stored, as in src/vector.rs."""

import struct

import numpy as np

DIMENSIONS = 256


def pack(values: np.ndarray) -> bytes:
    """A scale, then a signed byte for each value."""
    scale = max(float(np.abs(values).max()), 1e-12) / 127
    return struct.pack("<f", scale) + bytes(np.round(values / scale).astype("i1"))
