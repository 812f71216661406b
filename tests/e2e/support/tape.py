"""What a real run said to the daemon, kept so that it can be said again without a JVM."""

import io
import itertools
import socket
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path

from support.messages import Request, Response, dial, framed, read_frame
from support.plain import PlainProject
from support.winnow import Winnow


@dataclass
class Turn:
    connection: int
    request: Request
    response: Response

    @property
    def kind(self) -> str:
        return self.request.WhichOneof("body")


@dataclass
class Tape:
    turns: list[Turn] = field(default_factory=list)

    def play(self, path: str) -> Iterator[tuple[Turn, Response]]:
        """Yields each turn with today's answer to it."""
        with ExitStack() as stack:
            lines, run = {}, b""
            for turn in self.turns:
                if turn.connection not in lines:
                    lines[turn.connection] = stack.enter_context(dial(path, greet=False))
                request = Request.FromString(turn.request.SerializeToString())
                if turn.kind == "open_suite":
                    request.open_suite.run = run
                response = lines[turn.connection].ask(request)
                run = response.run_begun.run or run
                yield turn, response

    def copy(self) -> "Tape":
        return Tape.unpack(self.pack())

    def only_asking(self) -> "Tape":
        """The run up to its first plan, with selection on."""
        kinds = [turn.kind for turn in self.turns]
        tape = Tape(self.turns[: kinds.index("plan") + 1]).copy()
        tape.turns[kinds.index("begin_run")].request.begin_run.all = False
        return tape

    def plan(self, path: str, tests: list[str] | None = None) -> dict:
        """Today's decisions by name, on the tape's tests or on these."""
        tape = self.only_asking()
        if tests is not None:
            tape.turns[-1].request.CopyFrom(Request(plan={"tests": [{"name": t} for t in tests]}))
        *_, (_, answer) = tape.play(path)
        assert answer.HasField("selection"), answer
        return {each.test: each for each in answer.selection.decisions}

    def renamed(self, suffix: str, keep: bool) -> "Tape":
        """Its results are those of tests whose names end in `suffix`; with `keep`, its own too."""
        tape = self.copy()
        for turn in tape.turns:
            results = turn.request.trace.results
            for result in list(results):
                if keep:
                    results.append(result)
                result.test.name += suffix
        return tape

    def pack(self) -> bytes:
        """For each turn, the connection's number in a byte, and two frames."""
        return b"".join(
            bytes([turn.connection])
            + framed(turn.request.SerializeToString())
            + framed(turn.response.SerializeToString())
            for turn in self.turns
        )

    @classmethod
    def unpack(cls, packed: bytes) -> "Tape":
        tape, stream = cls(), io.BytesIO(packed)
        while connection := stream.read(1):
            request = Request.FromString(read_frame(stream))
            tape.turns.append(Turn(connection[0], request, Response.FromString(read_frame(stream))))
        return tape


def socket_of(winnow: Winnow) -> str:
    """Starts the daemon if need be."""
    done = winnow("config", cwd=winnow.home.parent)
    assert (done.returncode, done.stderr) == (0, "")
    return winnow.json("status")["socket"]


def _relay(client: socket.socket, path: str, number: int, tape: Tape) -> None:
    requests = client.makefile("rb")
    with client, requests, dial(path, greet=False) as daemon, suppress(ConnectionError):
        while True:
            request = Request.FromString(read_frame(requests))
            response = daemon.ask(request)
            tape.turns.append(Turn(number, request, response))
            client.sendall(framed(response.SerializeToString()))


def _listen(listener: socket.socket, path: str, tape: Tape) -> None:
    with suppress(OSError):
        for number in itertools.count():
            call = [listener.accept()[0], path, number, tape]
            threading.Thread(target=_relay, args=call, daemon=True).start()


def tape_run(project: PlainProject, winnow: Winnow) -> Tape:
    """Records the project's tests with the daemon of `winnow`, listening in."""
    tape, path = Tape(), socket_of(winnow)
    with tempfile.TemporaryDirectory(prefix="winnow-") as home:
        Path(home, "socket").mkdir()
        with socket.create_server(f"{home}/socket/winnowd.sock", family=socket.AF_UNIX) as listener:
            threading.Thread(target=_listen, args=[listener, path, tape], daemon=True).start()
            done = Winnow(winnow.binaries, Path(home))(
                "record", "--", *project.command(), cwd=project.root
            )
            listener.shutdown(socket.SHUT_RDWR)
    assert "warning" not in done.stderr and "winnow: ran" in done.stderr
    return tape
