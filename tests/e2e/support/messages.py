"""The protocol's messages as Python objects, for tests that send thousands."""

import importlib
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from support.protocol import SCHEMAS, varint
from support.winnow import TIME_LIMIT_SECONDS


def _compile():
    with tempfile.TemporaryDirectory() as folder:
        protoc = [sys.executable, "-m", "grpc_tools.protoc", f"-I{SCHEMAS}"]
        subprocess.run([*protoc, f"--python_out={folder}", *SCHEMAS.glob("*.proto")], check=True)
        sys.path.insert(0, folder)
        try:
            return importlib.import_module("protocol_pb2")
        finally:
            sys.path.remove(folder)


protocol = _compile()
Request, Response = protocol.Request, protocol.Response


def framed(message: bytes) -> bytes:
    return varint(len(message)) + message


def read_frame(stream) -> bytes:
    size = shift = 0
    while byte := stream.read(1):
        size, shift = size | (byte[0] & 127) << shift, shift + 7
        if byte[0] < 128 and len(message := stream.read(size)) == size:
            return message
    raise ConnectionResetError("the other end has closed")


class Line:
    """A connection to a daemon. Every call raises ConnectionError once that has gone."""

    def __init__(self, connection: socket.socket) -> None:
        self.socket = connection
        self.input = connection.makefile("rb")

    def send(self, request) -> None:
        self.socket.sendall(framed(request.SerializeToString()))

    def ask(self, request):
        self.send(request)
        return Response.FromString(read_frame(self.input))


@contextmanager
def dial(path: str, greet: bool = True) -> Iterator[Line]:
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(path)
        connection.settimeout(TIME_LIMIT_SECONDS)
        line = Line(connection)
        with line.input:
            if greet:
                assert line.ask(Request(hello={"protocol_version": 1})).HasField("hello")
            yield line


def without(message, *names: str):
    """A copy with the fields of these names cleared, at any depth."""
    copy = type(message)()
    copy.CopyFrom(message)
    pending = [copy]
    while pending:
        part = pending.pop()
        for field, value in part.ListFields():
            if field.name in names:
                part.ClearField(field.name)
            elif field.message_type:
                pending += value if field.is_repeated else [value]
    return copy
