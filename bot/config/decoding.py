"""The text of a file that several programs may have written, each in its own encoding."""

import re

# PowerShell's >> appends UTF-16 to whatever is there, and cmd's appends single bytes. A line of
# settings starts with an ASCII character, so its first two bytes give its encoding away.
_LINE = re.compile(
    rb"""
      (?P<utf_16_le> (?: \xff\xfe | (?=[^\0]\0) ) (?:..)*? (?: \n\0 | .?\Z ) )
    | (?P<utf_16_be> (?: \xfe\xff | (?=\0) )      (?:..)*? (?: \0\n | .?\Z ) )
    | (?P<utf_8>     .+? (?: (?<=\n) | (?=\xff\xfe|[^\0]\0) | \Z ) )
    """,
    re.DOTALL | re.VERBOSE,
)


def decode(data: bytes) -> str:
    """Decode each line as UTF-8 or UTF-16. Bytes that are neither become U+FFFD."""
    lines = (line[0].decode(str(line.lastgroup), "replace") for line in _LINE.finditer(data))
    return "\n".join(line.replace("\ufeff", "").rstrip("\r\n") for line in lines)
