"""`winnow push` and `winnow pull` against a server that counts requests and misbehaves."""

import json
import ssl
import subprocess
from pathlib import Path
from typing import Any

import pytest

from support import bundles, s3
from support.agents import Agents
from support.plain import PlainProject
from support.s3 import MockS3
from support.winnow import Variables, Winnow


def move(client: Winnow, command: str, env: Variables, *options: str, cwd: Path | None) -> Any:
    """Returns the JSON, with the lines of standard error as `notes`."""
    done = client(command, "--format", "json", *options, cwd=cwd, env=env)
    assert done.returncode == 0
    return {**json.loads(done.stdout), "notes": done.stderr.splitlines()}


def push(project: PlainProject, mock: MockS3, **env: str) -> Any:
    return move(project.winnow, "push", {**mock.variables, **env}, cwd=project.root)


def pull(client: Winnow, mock: MockS3, *options: str, **env: str) -> Any:
    return move(client, "pull", {**mock.variables, **env}, *options, cwd=client.home.parent)


def test_only_what_the_other_side_lacks_is_moved(
    agents: Agents, origin: PlainProject, mock: MockS3
) -> None:
    first, second = agents.clone(origin), agents.client()
    first.add(*(f"class Filler{number} {{}}" for number in range(300)))
    first.record()
    push(first, mock)
    moved = mock.take_moved("PUT")
    assert moved[-2:] == ["snapshots", "recordings"]
    assert moved.count("classes") > 2
    assert pull(second, mock)["new_records"] == 3
    assert sorted(mock.take_moved("GET")) == sorted(moved)

    first.change("Cart", "price * count", "price + count")
    first.compile().run()
    assert push(first, mock)["records"] == 1
    assert mock.take_moved("PUT") == ["classes", "snapshots", "recordings"]
    assert pull(second, mock)["new_records"] == 1
    assert mock.take_moved("GET") == ["snapshots", "classes", "recordings"]

    push(first, mock)
    pull(first.winnow, mock)
    pull(second, mock)
    move(second, "push", mock.variables, cwd=agents.folder)
    assert [request.key for request in mock.requests if request.key] == []


def test_passing_faults_are_retried(origin: PlainProject, winnow: Winnow, mock: MockS3) -> None:
    faults = [s3.refusal(503, "SlowDown"), s3.HANG_UP, None, s3.refusal(500, "InternalError")]
    mock.fault = lambda _: faults.pop(0) if faults else None
    assert (push(origin, mock)["notes"], faults) == ([], [])
    faults += [None, s3.refusal(429, "TooManyRequests")]
    assert (pull(winnow, mock)["new_records"], faults) == (3, [])


@pytest.mark.parametrize(
    ("answer", "attempts", "complaint"),
    [
        (s3.refusal(503, "SlowDown"), 2, "HTTP 503 SlowDown: Sorry."),
        (s3.refusal(403, "AccessDenied"), 1, "HTTP 403 AccessDenied"),
        (s3.refusal(404, "NoSuchBucket"), 1, "HTTP 404 NoSuchBucket"),
        (s3.refusal(301, "PermanentRedirect"), 1, "HTTP 301 PermanentRedirect"),
        ((200, b"<html>Log in</html>"), 1, "not the listing of a bucket"),
        ((200, b"<ListBucketResult><Contents>"), 1, "not the listing of a bucket"),
        (
            (
                200,
                b"<ListBucketResult><IsTruncated>true</IsTruncated>"
                b"<NextContinuationToken>a</NextContinuationToken></ListBucketResult>",
            ),
            2,
            "in a circle",
        ),
    ],
)
def test_a_store_that_refuses_costs_one_warning(
    origin: PlainProject, mock: MockS3, answer: s3.Answer, attempts: int, complaint: str
) -> None:
    mock.fault = lambda _: answer
    pushed = push(origin, mock, AWS_MAX_ATTEMPTS="2")
    assert complaint in pushed["warning"]
    assert pushed["notes"] == [f"winnow: warning: {pushed['warning']}"]
    assert len(mock.requests) == attempts


@pytest.mark.parametrize("command", ["push", "pull"])
def test_a_store_that_is_down_costs_one_warning(origin: PlainProject, command: str) -> None:
    down = s3.variables(s3.free_ports(1)[0])
    done = origin.ask(command, "s3://records", env=down)
    assert (done.returncode, done.stdout) == (0, "")
    (warning,) = done.stderr.splitlines()
    assert warning.startswith("winnow: warning: cannot use s3://records: ")
    assert origin.ask(command, "--strict", "s3://records", env=down).returncode == 1


@pytest.mark.slow
def test_a_store_that_never_answers_is_given_up(winnow: Winnow, mock: MockS3) -> None:
    mock.fault = lambda _: s3.STALL
    assert "too slow" in pull(winnow, mock, AWS_MAX_ATTEMPTS="100")["warning"]
    assert len(mock.requests) <= 2


def test_a_push_that_is_cut_short_leaves_nothing_to_trip_over(
    origin: PlainProject, winnow: Winnow, mock: MockS3
) -> None:
    mock.fault = lambda asked: s3.refusal(403, "No") if "snapshots" in asked.key else None
    assert push(origin, mock)["warning"]
    assert (pull(winnow, mock)["notes"], mock.take_moved("GET")) == ([], [])
    mock.fault = lambda _: None
    push(origin, mock)
    assert mock.take_moved("PUT") == ["snapshots", "recordings"]
    assert pull(winnow, mock)["new_records"] == 3


@pytest.mark.parametrize("kind", ["classes", "snapshots", "recordings"])
def test_a_damaged_object_is_passed_over(
    origin: PlainProject, winnow: Winnow, mock: MockS3, kind: str
) -> None:
    push(origin, mock)
    name = next(key for key in mock.objects if kind in key)
    whole = mock.objects[name]
    mock.objects[name] = whole[:-1]
    mock.objects["ci/v1/recordings/notes.txt"] = b"Not winnow's."
    pulled = pull(winnow, mock)
    assert (pulled["new_records"], pulled["warning"]) == (0, None)
    assert pulled["notes"][0].startswith(f"winnow: warning: passed over {name[len('ci/v1/') :]}: ")
    mock.objects[name] = whole
    assert pull(winnow, mock)["new_records"] == 3


def test_a_recording_that_was_dropped_later_is_taken_back_everywhere(
    agents: Agents, passes: Path, mock: MockS3
) -> None:
    first, second, third = agents.client(), agents.client(), agents.client()
    first.json("import", passes)
    move(first, "push", mock.variables, cwd=agents.folder)
    assert pull(second, mock)["new_records"] == 3
    recording = next(key for key in mock.objects if "recordings" in key).split("-")[3]
    notice = agents.folder / "dropped.bundle"
    notice.write_bytes(bundles.of_entries([b"\x22\x10" + bytes.fromhex(recording)]))
    first.json("import", notice)
    move(first, "push", mock.variables, cwd=agents.folder)
    for client in (second, third):
        pull(client, mock)
        client.json("import", passes)
        assert client.json("status")["records"] == 0


def test_a_pull_leaves_what_has_expired(origin: PlainProject, winnow: Winnow, mock: MockS3) -> None:
    push(origin, mock)
    name = next(key for key in mock.objects if "recordings" in key)
    mock.objects[f"ci/v1/recordings/1-{name.partition('-')[2]}"] = mock.objects.pop(name)
    assert pull(winnow, mock)["objects"] == 0
    assert pull(winnow, mock, "--all")["new_records"] == 3


def test_a_push_is_of_the_folders_project_alone(
    origin: PlainProject, mock: MockS3, tmp_path: Path
) -> None:
    subprocess.check_call(["git", "init", "--quiet"], cwd=tmp_path)
    done = origin.winnow("push", cwd=tmp_path, env=mock.variables)
    assert done.stdout.startswith("nothing to push")
    assert move(origin.winnow, "push", mock.variables, "--all", cwd=tmp_path)["records"] == 3


def test_a_read_only_agent_pulls_and_pushes_nothing(
    origin: PlainProject, winnow: Winnow, mock: MockS3
) -> None:
    done = origin.ask("push", env={**mock.variables, "WINNOW_REMOTE_READ_ONLY": "yes"})
    assert (done.returncode, mock.requests) == (0, [])
    assert done.stdout == "pushed nothing: WINNOW_REMOTE_READ_ONLY is set\n"
    push(origin, mock, WINNOW_REMOTE_READ_ONLY="false")
    assert pull(winnow, mock, WINNOW_REMOTE_READ_ONLY="1")["new_records"] == 3


def test_a_session_token_is_signed_and_no_credential_reaches_the_daemon(
    winnow: Winnow, mock: MockS3
) -> None:
    assert pull(winnow, mock, AWS_SESSION_TOKEN="a/session+token=")["warning"] is None
    assert mock.requests[0].headers["x-amz-security-token"] == "a/session+token="
    inherited = Path(f"/proc/{winnow.json('status')['pid']}/environ").read_bytes()
    assert str(winnow.home).encode() in inherited
    assert b"session+token" not in inherited
    assert s3.WRITER[1].encode() not in inherited


def test_without_credentials_requests_are_not_signed(winnow: Winnow, mock: MockS3) -> None:
    assert "is not set" in pull(winnow, mock, AWS_ACCESS_KEY_ID="")["warning"]
    assert "authorization" not in mock.requests[0].headers


def test_a_certificate_must_be_trusted(origin: PlainProject, tmp_path: Path) -> None:
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    call = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    names = f"-addext subjectAltName=IP:{s3.HOST}"
    subprocess.check_call([*call.split(), *names.split(), "-keyout", key, "-out", certificate])
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    server = MockS3()
    server.socket = context.wrap_socket(server.socket, server_side=True)
    server.variables["AWS_ENDPOINT_URL_S3"] = f"https://{s3.HOST}:{server.server_port}/"
    with s3.serve(server):
        assert "certificate" in push(origin, server)["warning"]
        assert push(origin, server, AWS_CA_BUNDLE=str(certificate))["records"] == 3


def test_a_missing_or_malformed_url_is_a_mistake(winnow: Winnow, mock: MockS3) -> None:
    assert winnow("pull", env={**mock.variables, "WINNOW_REMOTE": ""}).returncode == 2
    done = winnow("push", "records/ci", env=mock.variables)
    assert (done.returncode, mock.requests) == (5, [])
    assert "s3://BUCKET/PREFIX" in done.stderr
