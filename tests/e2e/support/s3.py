"""S3 servers on loopback: a real SeaweedFS, and a small one that misbehaves on request."""

import hashlib
import hmac
import http.client
import json
import os
import socket
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, quote, unquote, urlsplit
from xml.sax.saxutils import escape

from support.winnow import TIME_LIMIT_SECONDS

HOST = "127.0.0.1"
BUCKET = "records"
WRITER = ("writer", "a/secret+with:odd=marks")
READER = ("reader", "another-secret")
REGION = "us-east-1"


def variables(port: int, key: tuple[str, str] = WRITER) -> dict[str, str]:
    """Overrides whatever the developer has set, so that nothing leaves the machine."""
    return {
        "AWS_ENDPOINT_URL": f"http://{HOST}:{port}",
        "AWS_ACCESS_KEY_ID": key[0],
        "AWS_SECRET_ACCESS_KEY": key[1],
        "AWS_REGION": REGION,
        "no_proxy": "*",
        **dict.fromkeys(("AWS_ENDPOINT_URL_S3", "AWS_SESSION_TOKEN", "AWS_MAX_ATTEMPTS"), ""),
        **dict.fromkeys(("AWS_CA_BUNDLE", "WINNOW_REMOTE", "WINNOW_REMOTE_READ_ONLY"), ""),
    }


def authorization(method: str, target: str, headers: dict[str, str], key: tuple[str, str]) -> str:
    """The SigV4 header for a request whose signed `headers` are named in lower case."""
    parts = urlsplit(target)
    query = sorted(parse_qs(parts.query, keep_blank_values=True).items())
    names = ";".join(sorted(headers))
    request = [
        method,
        quote(unquote(parts.path)),
        "&".join(f"{name}={quote(value, safe='')}" for name, (value,) in query),
        "".join(f"{name}:{headers[name]}\n" for name in sorted(headers)),
        names,
        headers["x-amz-content-sha256"],
    ]
    scope = f"{headers['x-amz-date'][:8]}/{REGION}/s3/aws4_request"
    digest = hashlib.sha256("\n".join(request).encode()).hexdigest()
    signature = f"AWS4{key[1]}".encode()
    for text in (
        *scope.split("/"),
        f"AWS4-HMAC-SHA256\n{headers['x-amz-date']}\n{scope}\n{digest}",
    ):
        signature = hmac.digest(signature, text.encode(), "sha256")
    return (
        f"AWS4-HMAC-SHA256 Credential={key[0]}/{scope}, SignedHeaders={names}, "
        f"Signature={signature.hex()}"
    )


def free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        servers = [stack.enter_context(socket.create_server((HOST, 0))) for _ in range(count)]
        return [server.getsockname()[1] for server in servers]


@dataclass
class Seaweed:
    port: int

    def put(self, path: str, content: bytes = b"") -> int:
        """Returns the status."""
        target = quote(f"/{path}")
        headers = {
            "host": f"{HOST}:{self.port}",
            "x-amz-content-sha256": hashlib.sha256(content).hexdigest(),
            "x-amz-date": time.strftime("%Y%m%dT%H%M%SZ", time.gmtime()),
        }
        headers["authorization"] = authorization("PUT", target, headers, WRITER)
        connection = http.client.HTTPConnection(HOST, self.port, timeout=TIME_LIMIT_SECONDS)
        try:
            connection.request("PUT", target, content, headers)
            return connection.getresponse().status
        finally:
            connection.close()


def find_seaweedfs() -> str:
    """The program, which tests/tools.sh installs if need be; empty if it cannot."""
    script = 'source tests/tools.sh; use_seaweedfs; echo "${WINNOW_TEST_SEAWEEDFS:-}"'
    root = Path(__file__).resolve().parents[3]
    return subprocess.check_output(["bash", "-c", script], cwd=root, text=True).strip()


def _write_identities(path: Path) -> None:
    def identity(key: tuple[str, str], *actions: str) -> dict[str, Any]:
        credentials = [{"accessKey": key[0], "secretKey": key[1]}]
        return {"name": key[0], "credentials": credentials, "actions": actions}

    writer = identity(WRITER, "Admin", "Read", "List", "Write")
    path.write_text(json.dumps({"identities": [writer, identity(READER, "Read", "List")]}))


def _await_bucket(server: Seaweed, process: subprocess.Popen[bytes], log: Path) -> None:
    deadline = time.monotonic() + TIME_LIMIT_SECONDS
    while time.monotonic() < deadline and process.poll() is None:
        with suppress(OSError):
            if server.put(BUCKET) in (200, 409) and server.put(f"{BUCKET}/ready", b"yes") == 200:
                return
        time.sleep(0.2)
    raise AssertionError(f"SeaweedFS did not start:\n{log.read_text()[-3000:]}")


@contextmanager
def run_seaweedfs(program: str, folder: Path) -> Iterator[Seaweed]:
    """With authentication, and the bucket BUCKET."""
    parts = ("s3", "master", "volume", "filer")
    names = [f"{part}.port{kind}" for part in parts for kind in ("", ".grpc")]
    ports = dict(zip(names, free_ports(len(names)), strict=True))
    _write_identities(folder / "s3.json")
    call = [
        *(program, "server", "-dir=.", f"-ip={HOST}", f"-ip.bind={HOST}", "-s3"),
        *("-master.telemetry=false", "-master.peers=none", "-master.volumeSizeLimitMB=64"),
        *("-volume.max=32", "-volume.minFreeSpace=0", "-s3.config=s3.json", "-s3.port.iceberg=0"),
        *("-s3.localSocket=s3.sock", "-filer.localSocket=filer.sock"),
        *(f"-{name}={port}" for name, port in ports.items()),
    ]
    log = folder / "log"
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "TMPDIR": str(folder)}
    with log.open("wb") as output:
        process = subprocess.Popen(call, cwd=folder, env=environment, stdout=output, stderr=output)
    try:
        server = Seaweed(ports["s3.port"])
        _await_bucket(server, process, log)
        yield server
    finally:
        process.kill()
        process.wait()


@dataclass
class Request:
    method: str
    key: str  # Empty for a listing.
    headers: dict[str, str]


Answer = tuple[int, bytes]
HANG_UP: Answer = (0, b"")
STALL: Answer = (1, b"")


def refusal(status: int, code: str) -> Answer:
    return status, f"<Error><Code>{code}</Code><Message>Sorry.</Message></Error>".encode()


class MockS3(ThreadingHTTPServer):
    """Checks signatures strictly, and lists two objects to a page. If `fault` has an answer to a
    request, that is given instead."""

    def __init__(self) -> None:
        super().__init__((HOST, 0), _Handler)
        self.objects: dict[str, bytes] = {}
        self.requests: list[Request] = []
        self.fault: Callable[[Request], Answer | None] = lambda _: None
        self.is_closing = threading.Event()
        self.variables = {**variables(self.server_port), "WINNOW_REMOTE": f"s3://{BUCKET}/ci"}

    def take_moved(self, method: str) -> list[str]:
        """The kind of each object that was moved since the last call."""
        requests, self.requests = self.requests, []
        return [each.key.split("/")[2] for each in requests if each.key and each.method == method]

    def page(self, query: dict[str, list[str]]) -> bytes:
        after = query.get("continuation-token", [""])[0].removeprefix("+ =/")
        keys = [key for key in sorted(self.objects) if key.startswith(query["prefix"][0])]
        keys = [key for key in keys if key > after]
        xml = "".join(f"<Contents><Key>{escape(key)}</Key></Contents>" for key in keys[:2])
        if len(keys) > 2:
            xml += "<IsTruncated>true</IsTruncated>"
            xml += f"<NextContinuationToken>+ =/{escape(keys[1])}</NextContinuationToken>"
        return f"<ListBucketResult>{xml}</ListBucketResult>".encode()


class _Handler(BaseHTTPRequestHandler):
    server: MockS3

    def _is_signed(self, body: bytes) -> bool:
        given = self.headers.get("authorization", "")
        names = given.partition("SignedHeaders=")[2].partition(",")[0].split(";")
        amazons = {name.lower() for name in self.headers if name.lower().startswith("x-amz-")}
        signed = {name: self.headers.get(name, "") for name in names}
        return (
            set(names) >= amazons | {"host", "x-amz-date", "x-amz-content-sha256"}
            and signed["x-amz-content-sha256"] == hashlib.sha256(body).hexdigest()
            and given == authorization(self.command, self.path, signed, WRITER)
        )

    def _answer(self, request: Request, body: bytes) -> Answer:
        if not self._is_signed(body):
            return refusal(403, "SignatureDoesNotMatch")
        if request.method == "PUT":
            self.server.objects[request.key] = body
            return 200, b""
        if not request.key:
            return 200, self.server.page(parse_qs(urlsplit(self.path).query))
        content = self.server.objects.get(request.key)
        return refusal(404, "NoSuchKey") if content is None else (200, content)

    def _serve(self) -> None:
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        key = unquote(urlsplit(self.path).path).removeprefix(f"/{BUCKET}/")
        request = Request(self.command, key, {k.lower(): v for k, v in self.headers.items()})
        self.server.requests.append(request)
        answer = self.server.fault(request) or self._answer(request, body)
        if answer == STALL:
            self.server.is_closing.wait()
        elif answer != HANG_UP:
            self.send_response(answer[0])
            self.send_header("content-length", str(len(answer[1])))
            self.end_headers()
            self.wfile.write(answer[1])

    def do_GET(self) -> None:
        self._serve()

    def do_PUT(self) -> None:
        self._serve()

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def serve(server: MockS3) -> Iterator[MockS3]:
    threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    with server:
        try:
            yield server
        finally:
            server.is_closing.set()
            server.shutdown()
