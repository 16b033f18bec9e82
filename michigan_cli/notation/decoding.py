"""From the bytes of a night file to its lines, however it was saved."""

import codecs
import re

from michigan_cli.game.errors import Refusal

_PLAIN_TEXT = "Save it as plain text, in UTF-8 if there is a choice."
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_UTF8_SEQUENCE = re.compile(rb"[\xc2-\xc5][\x80-\xbf]|\xe2[\x80-\xbf]{2}|\xef\xbb\xbf")
_LINE_BREAK = re.compile("\r\r\n|\r\n|[\n\r\x0b\x0c\x85\u2028\u2029]")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 without a mark: mostly Latin text leaves every other byte zero.
    even, odd = data[:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > min(len(data), 2000) / 5 and min(even, odd) * 10 < max(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def check_is_text(start: bytes) -> None:
    """Judges a file by its first bytes, so that a binary one need not be read whole."""
    encoding = _wide_encoding(start) or "latin-1"
    if start.startswith((b"{\\rtf", b"%PDF")) or _BINARY.search(start.decode(encoding, "ignore")):
        raise Refusal("This is not a text file.", _PLAIN_TEXT)


def decode_lines(data: bytes) -> list[str]:
    check_is_text(data)
    encoding = _wide_encoding(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding or _UTF8_SEQUENCE.search(data):
            raise Refusal("The file is cut short, or mixes two text encodings.", _PLAIN_TEXT) from None
        try:
            text = data.decode("cp1252")
        except UnicodeDecodeError:
            raise Refusal("The file is not UTF-8, UTF-16 or Windows-1252 text.", _PLAIN_TEXT) from None
    return _LINE_BREAK.split(text.lstrip("\ufeff").rstrip("\x1a"))
