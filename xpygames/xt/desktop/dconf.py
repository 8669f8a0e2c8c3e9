"""Reading one of the user's GNOME settings from dconf's file, with no process and no D-Bus.

The file is a GVDB hash table. Each item holds the last part of its key, and its parent's number.
"""

import os
import struct

from xpygames.files import read_limited, xdg_folder

SIZE_LIMIT = 1 << 22

_HEAD = struct.Struct("<8s8xI")  # the signature, and where the table starts
_TABLE = struct.Struct("<II")  # the numbers of words in the Bloom filter, and of buckets
_ITEM = struct.Struct("<IIIH2xII")  # hash, parent, the key's place and size, the value's two ends
_SIGNATURES = (b"GVariant", b"raVGtnai")  # the table is little-endian in both
_NO_PARENT = _WORD = 0xFFFFFFFF
_BLOOM_WORDS = (1 << 27) - 1
_STRING_ENDING = b"\0\0s"


def user_string(key: str) -> str:
    """Look up a string that the user has set. The file is GNOME's, so a bad one counts as empty."""
    path = os.path.join(xdg_folder("XDG_CONFIG_HOME", ".config"), "dconf", "user")
    try:
        return find_string(read_limited(path, SIZE_LIMIT), key)
    except OSError:
        return ""


def find_string(data: bytes, key: str) -> str:
    """Return the string that a database has for a key, or else ""."""
    try:
        value = _find_value(data, key.encode())
    except struct.error:
        return ""
    is_string = value.endswith(_STRING_ENDING)
    return value.removesuffix(_STRING_ENDING).decode(errors="replace") if is_string else ""


def _find_value(data: bytes, key: bytes) -> bytes:
    signature, table = _HEAD.unpack_from(data)
    if signature not in _SIGNATURES:
        return b""
    bloom_words, bucket_count = _TABLE.unpack_from(data, table)
    buckets = table + _TABLE.size + 4 * (bloom_words & _BLOOM_WORDS)

    def item(number: int) -> tuple[int, ...]:
        return _ITEM.unpack_from(data, buckets + 4 * bucket_count + _ITEM.size * number)

    def has_key(number: int) -> bool:
        rest = key
        while number != _NO_PARENT:
            _, number, start, size, _, _ = item(number)
            part = data[start : start + size]
            if not (part and rest.endswith(part)):
                return False
            rest = rest.removesuffix(part)
        return not rest

    wanted = 5381
    for byte in key:
        wanted = (wanted * 33 + byte) & _WORD
    bucket = wanted % (bucket_count or 1)
    (number,) = struct.unpack_from("<I", data, buckets + 4 * bucket)
    while (found := item(number))[0] % (bucket_count or 1) == bucket:
        if found[0] == wanted and has_key(number):
            return data[found[4] : found[5]]
        number += 1
    return b""
