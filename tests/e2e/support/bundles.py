"""Takes bundles apart and puts them together, as docs/formats.md describes them."""

import ctypes
import hashlib
import re
import struct
import subprocess
from collections.abc import Callable, Iterable, Iterator

from support.protocol import SCHEMAS

TITLE = b"winnow bundle 1\n"
ROOM = 16 << 20

_zstd = ctypes.CDLL("libzstd.so.1")
_zstd.ZSTD_compress.restype = _zstd.ZSTD_decompress.restype = ctypes.c_size_t


def _through(function: Callable[..., int], data: bytes, *options: int) -> bytes:
    out = ctypes.create_string_buffer(ROOM)
    size = function(out, ctypes.c_size_t(ROOM), data, ctypes.c_size_t(len(data)), *options)
    assert size <= ROOM, "libzstd failed"
    return out.raw[:size]


def expand(bundle: bytes) -> bytes:
    return _through(_zstd.ZSTD_decompress, bundle)


def seal(content: bytes) -> bytes:
    """The file with this content, and the right checksum."""
    frame = _through(_zstd.ZSTD_compress, content, 1)
    return frame + struct.pack("<II", 0x184D2A50, 32) + hashlib.sha256(frame).digest()


def entries(bundle: bytes) -> Iterator[bytes]:
    rest = expand(bundle).removeprefix(TITLE)
    while rest:
        end = 4 + int.from_bytes(rest[:4], "big")
        yield rest[4:end]
        rest = rest[end:]


def of_entries(packed: Iterable[bytes]) -> bytes:
    return seal(TITLE + b"".join(len(each).to_bytes(4, "big") + each for each in packed))


def _convert(option: str, content: bytes) -> bytes:
    call = ["protoc-c", f"-I{SCHEMAS}", f"{option}=winnow.BundleEntry", f"{SCHEMAS}/bundle.proto"]
    return subprocess.run(call, input=content, stdout=subprocess.PIPE, check=True).stdout


def edit_recordings(bundle: bytes, edit: Callable[[str], str]) -> bytes:
    """Applies `edit` to each recording in protobuf's text format. It must change something."""

    def edited(entry: bytes) -> bytes:
        if entry[0] >> 3 != 3:
            return entry
        text = _convert("--decode", entry).decode()
        assert edit(text) != text
        return _convert("--encode", edit(text).encode())

    return of_entries(map(edited, entries(bundle)))


def recording_id(entry: bytes) -> bytes:
    found = re.search(rb'header \{\s+id: "(.*)"', _convert("--decode", entry))
    assert found
    return found[1].decode("unicode_escape").encode("latin-1")
