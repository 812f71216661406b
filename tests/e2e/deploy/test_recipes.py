"""The shell steps of the recipes in deploy/ci, run as each CI system would, against SeaweedFS.

Each job has a checkout and a store of its own. Its `mvn` starts the plain launcher, for speed.
"""

import re
import shlex
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pytest
import yaml

from support import s3
from support.agents import TESTS, TOTAL, Agents, hire
from support.jars import Jars
from support.plain import PlainProject
from support.winnow import Variables, run_command

RECIPES = Path(__file__).resolve().parents[3] / "deploy/ci"


@dataclass
class Pipeline:
    agents: Agents
    origin: PlainProject
    server: s3.Seaweed
    is_trusted: bool
    output: str = ""
    artifacts: dict[str, Path] = field(default_factory=dict)

    def recipe(self, name: str) -> Any:
        values = {
            "BUCKET": f"{s3.BUCKET}/{name}",
            "REGION": s3.REGION,
            "IMAGE": "image",
            "REPOSITORY": self.origin.root.as_uri(),
            "COMMIT": f"'{self.origin.git('rev-parse', 'HEAD')}'",
        }
        text = (RECIPES / f"{name}.yml").read_text()
        return yaml.safe_load(re.sub(r"YOUR_(\w+)", lambda word: values[word[1]], text))

    def checkout(self) -> PlainProject:
        agent = self.agents.clone(self.origin, "--depth=1")
        shutil.rmtree(agent.root / "out")
        return agent

    def shell(self, agent: PlainProject, call: list[str | Path], variables: Variables) -> bool:
        tools = self.agents.folder / "tools"
        tools.mkdir(exist_ok=True)
        launch = shlex.join(map(str, self.origin.command()))
        (tools / "mvn").write_text(f"#!/bin/sh\ncp -R {self.origin.root}/out . && exec {launch}\n")
        (tools / "mvn").chmod(0o755)
        environment = agent.winnow.environment(s3.variables(self.server.port, ("", "")))
        environment["PATH"] = f"{tools}:{agent.winnow.binaries}:{environment['PATH']}"
        done = run_command(call, agent.root, {**environment, **variables})
        self.output += done.stdout + done.stderr
        return done.returncode == 0

    def tests_that_ran(self) -> list[str]:
        return sorted(re.findall(r"^test shop\.(\S+) (?!SKIPPED)", self.output, re.MULTILINE))


def key_variables(key: tuple[str, str]) -> dict[str, str]:
    return {"AWS_ACCESS_KEY_ID": key[0], "AWS_SECRET_ACCESS_KEY": key[1]}


def run_github_job(pipeline: Pipeline, workflow: Any, name: str, shard: int = 0) -> bool:
    """Every condition of the recipe asks for a push, and every step without one for success."""
    job, agent, passes = workflow["jobs"][name], pipeline.checkout(), True
    secrets = key_variables(s3.WRITER if "environment" in job else s3.READER)
    context = {f"secrets.{key}": value for key, value in secrets.items()}
    context["matrix.shard"] = str(shard)
    context["strategy.job-total"] = str(len(github_shards(workflow)))

    def fill(text: object) -> str:
        return re.sub(r"\$\{\{ (\S+) }}", lambda found: context[found[1]], str(text))

    for step in job["steps"]:
        action, inputs = step.get("uses", ""), step.get("with", {})
        if not (pipeline.is_trusted if "if" in step else passes):
            continue
        if "upload-artifact" in action:
            pipeline.artifacts[fill(inputs["name"])] = agent.root / fill(inputs["path"])
        elif "download-artifact" in action:
            for artifact, file in pipeline.artifacts.items():
                if Path(artifact).match(inputs.get("name") or inputs["pattern"]):
                    shutil.copy(file, agent.root)
        elif "run" in step:
            variables = {k: fill(v) for k, v in {**workflow["env"], **step.get("env", {})}.items()}
            passes &= pipeline.shell(agent, ["sh", "-ec", fill(step["run"])], variables)
    return passes


def github_shards(workflow: Any) -> list[int]:
    return workflow["jobs"]["test"]["strategy"]["matrix"]["shard"]


def run_github(pipeline: Pipeline) -> list[bool]:
    workflow = pipeline.recipe("github-actions")
    assert run_github_job(pipeline, workflow, "plan")
    results = [run_github_job(pipeline, workflow, "test", each) for each in github_shards(workflow)]
    assert not pipeline.is_trusted or run_github_job(pipeline, workflow, "share")
    return results


def run_gitlab(pipeline: Pipeline) -> list[bool]:
    recipe = pipeline.recipe("gitlab-ci")
    variables = {**recipe["variables"], **key_variables(s3.READER)}
    variables["CI_COMMIT_REF_PROTECTED"] = str(pipeline.is_trusted).lower()
    if pipeline.is_trusted:
        variables["WINNOW_CI_WRITE_KEY_ID"], variables["WINNOW_CI_WRITE_SECRET"] = s3.WRITER

    def run_job(name: str, agent: PlainProject, **more: str) -> bool:
        script = "\n".join(recipe[name]["script"])
        return pipeline.shell(agent, ["bash", "-eo", "pipefail", "-c", script], variables | more)

    def run_shard(index: int, total: int) -> bool:
        agent = pipeline.checkout()
        for path in recipe["plan"]["artifacts"]["paths"]:
            shutil.copy(planner.root / path, agent.root)
        return run_job("test", agent, CI_NODE_INDEX=str(index), CI_NODE_TOTAL=str(total))

    planner, total = pipeline.checkout(), recipe["test"]["parallel"]
    assert run_job("plan", planner)
    return [run_shard(index + 1, total) for index in range(total)]


def run_kubernetes(pipeline: Pipeline) -> list[bool]:
    job = pipeline.recipe("kubernetes-job")["spec"]
    (container,) = job["template"]["spec"]["containers"]
    variables = {each["name"]: each["value"] for each in container["env"]}
    assert variables["SHARDS"] == str(job["completions"])
    variables |= key_variables(s3.WRITER if pipeline.is_trusted else s3.READER)
    if pipeline.is_trusted:
        variables["WINNOW_REMOTE_READ_ONLY"] = "false"

    def run_pod(index: int) -> bool:
        agent = pipeline.agents.empty()
        agent.root.mkdir()
        call = [*container["command"], *container["args"]]
        return pipeline.shell(agent, call, {**variables, "JOB_COMPLETION_INDEX": str(index)})

    return [run_pod(index) for index in range(job["completions"])]


@pytest.fixture(scope="module")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[s3.Seaweed]:
    program = s3.find_seaweedfs()
    if not program:
        pytest.skip("needs SeaweedFS: set WINNOW_TEST_SEAWEEDFS to its program")
    with s3.run_seaweedfs(program, tmp_path_factory.mktemp("s3")) as running:
        yield running


@pytest.mark.parametrize("run", [run_github, run_gitlab, run_kubernetes])
def test_a_branch_reuses_what_the_trusted_one_recorded(
    run: Callable[[Pipeline], list[bool]],
    server: s3.Seaweed,
    tmp_path: Path,
    binaries: Path,
    jars: Jars,
) -> None:
    with hire(tmp_path, binaries, jars) as agents:
        origin = agents.found()
        trunk = Pipeline(agents, origin, server, is_trusted=True)
        assert run(trunk) == [True] * 4
        assert trunk.tests_that_ran() == sorted(TESTS)

        origin.change("Cart", "price * count", "price + count")
        origin.compile().commit()
        branch = Pipeline(agents, origin, server, is_trusted=False)
        assert sorted(run(branch)) == [False, True, True, True]
        assert branch.tests_that_ran() == [TOTAL]

    # A push with the wrong key would have been refused.
    assert "winnow: warning" not in trunk.output + branch.output
