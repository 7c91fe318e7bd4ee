"""Writing a palette image as a PNG.

Compression was the largest cost of a press. ISA-L does it eight times faster than the zlib in
Pillow, to a smaller file, and Pillow cannot be given another compressor.
"""

import struct

from isal import isal_zlib
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _PALETTE_COLOUR = 8, 3


def png(image: Image.Image) -> bytes:
    width, height = image.size
    # Each row starts with its filter type. Cropping past the left edge supplies a 0: no filter.
    rows = image.crop((-1, 0, width, height)).tobytes()
    chunks = (
        b"IHDR" + struct.pack(">IIBBxxx", width, height, _BITS, _PALETTE_COLOUR),
        b"PLTE" + bytes(image.getpalette() or ()),
        b"IDAT" + isal_zlib.compress(rows, 2),
        b"IEND",
    )
    return _SIGNATURE + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", isal_zlib.crc32(chunk))
        for chunk in chunks
    )
