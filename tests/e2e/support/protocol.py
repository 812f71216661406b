"""Both ends of the socket protocol, with messages in protobuf's text format."""

import socket
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from support.winnow import TIME_LIMIT_SECONDS

SCHEMAS = Path(__file__).resolve().parents[3] / "proto"
HELLO = "hello { protocol_version: 1 }"


@cache
def _convert(option: str, content: bytes) -> bytes:
    call = ["protoc-c", f"-I{SCHEMAS}", option, str(SCHEMAS / "protocol.proto")]
    return subprocess.run(call, input=content, stdout=subprocess.PIPE, check=True).stdout


def varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def frame(message_type: str, text: str) -> bytes:
    message = _convert(f"--encode=winnow.{message_type}", text.encode())
    return varint(len(message)) + message


class Peer:
    """One end of a connection."""

    def __init__(self, connection: socket.socket) -> None:
        connection.settimeout(TIME_LIMIT_SECONDS)
        self.socket = connection
        self._input = connection.makefile("rb")

    def receive(self, message_type: str = "Response") -> str | None:
        """Returns the next message on one line, or None if the other end has closed."""
        size = shift = 0
        with suppress(ConnectionResetError):
            while byte := self._input.read(1):
                size, shift = size | (byte[0] & 127) << shift, shift + 7
                if byte[0] < 128:
                    text = _convert(f"--decode=winnow.{message_type}", self._input.read(size))
                    return " ".join(line.strip() for line in text.decode().splitlines())
        return None

    def ask(self, request: str | bytes) -> str:
        self.socket.sendall(frame("Request", request) if isinstance(request, str) else request)
        answer = self.receive()
        assert answer is not None
        return answer

    def close(self) -> None:
        self._input.close()
        self.socket.close()


@contextmanager
def connect(path: str, greet: bool = True) -> Iterator[Peer]:
    peer = Peer(socket.socket(socket.AF_UNIX))
    try:
        peer.socket.connect(path)
        if greet:
            assert peer.ask(HELLO).startswith("hello { protocol_version: 1 ")
        yield peer
    finally:
        peer.close()


class ScriptedDaemon:
    """Listens in place of a home's daemon. `answers` has, by the name of a request, its response,
    raw bytes, or None to hang up. Any other request is never answered."""

    def __init__(self, home: Path) -> None:
        self.answers: dict[str, str | bytes | None] = {
            "hello": HELLO,
            "begin_run": r'run_begun { run: "\x00\xab" }',
            "end_run": "run_summary {}",
        }
        self.requests: list[str] = []
        self.path = home / "socket" / "winnowd.sock"
        self.path.parent.mkdir(parents=True)
        self._listener = socket.create_server(str(self.path), family=socket.AF_UNIX)
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                peer = Peer(self._listener.accept()[0])
                threading.Thread(target=self._serve, args=[peer], daemon=True).start()

    def _serve(self, peer: Peer) -> None:
        with suppress(OSError):
            while request := peer.receive("Request"):
                self.requests.append(request)
                answer = self.answers.get(request.split()[0], b"")
                if answer is None:
                    break
                peer.socket.sendall(
                    frame("Response", answer) if isinstance(answer, str) else answer
                )
        peer.close()

    def close(self) -> None:
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
