"""Writing a palette image as a PNG.

Compression was the largest cost of a press. ISA-L does it eight times faster than the zlib in
Pillow, to a smaller file, and Pillow cannot be given another compressor.
"""

import struct

import numpy as np
from isal import isal_zlib

from bot.render.canvas import PALETTE, Pixels

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _PALETTE_COLOUR = 8, 3


def png(image: Pixels) -> bytes:
    height, width = image.shape
    no_filter = np.zeros((height, 1), np.uint8)  # Each row starts with its filter type.
    rows = np.concatenate([no_filter, image], axis=1).ravel().data
    chunks = (
        b"IHDR" + struct.pack(">IIBBxxx", width, height, _BITS, _PALETTE_COLOUR),
        b"PLTE" + PALETTE,
        b"IDAT" + isal_zlib.compress(rows, 2),
        b"IEND",
    )
    return _SIGNATURE + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", isal_zlib.crc32(chunk))
        for chunk in chunks
    )
