"""Makes, edits and builds real Maven projects."""

import tempfile
from pathlib import Path

from support.project import Build, Project
from support.quick_maven import jvm_config
from support.surefire import read_reports, report_files
from support.winnow import Variables, Winnow, run_command

JUNIT_VERSION = "5.14.4"
SUREFIRE_VERSION = "3.5.6"
QUICK_FORK = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"  # A pom's own argLine takes its place.
PLUGINS = {
    "failsafe": f"org.apache.maven.plugins:maven-failsafe-plugin:{SUREFIRE_VERSION}",
    "install": "org.apache.maven.plugins:maven-install-plugin:3.1.4",
    "jacoco": "org.jacoco:jacoco-maven-plugin:0.8.15",
    "jar": "org.apache.maven.plugins:maven-jar-plugin:3.5.1",
    "javadoc": "org.apache.maven.plugins:maven-javadoc-plugin:3.12.0",
}


def dependency(coordinates: str, scope: str = "test") -> str:
    """Turns `group:artifact:version` into XML."""
    group, artifact, version = coordinates.split(":")
    return (
        f"<dependency><groupId>{group}</groupId><artifactId>{artifact}</artifactId>"
        f"<version>{version}</version><scope>{scope}</scope></dependency>"
    )


def plugin(name: str, configuration: str = "", goals: str = "") -> str:
    """One of PLUGINS, as XML. `goals`, parted by spaces, run in their usual phases."""
    group, artifact, version = PLUGINS[name].split(":")
    listed = "".join(f"<goal>{goal}</goal>" for goal in goals.split())
    return (
        f"<plugin><groupId>{group}</groupId><artifactId>{artifact}</artifactId>"
        f"<version>{version}</version><configuration>{configuration}</configuration>"
        f"<executions><execution><goals>{listed}</goals></execution></executions></plugin>"
    )


def _only_with_resources(part: str, execution: str) -> str:
    """A profile that spares Maven the resources plugin where there is nothing to copy."""
    return (
        f"<profile><id>no-{part}-resources</id>"
        f"<activation><file><missing>src/{part}/resources</missing></file></activation>"
        "<build><plugins><plugin><artifactId>maven-resources-plugin</artifactId><executions>"
        f"<execution><id>default-{execution}</id><phase>none</phase></execution>"
        "</executions></plugin></plugins></build></profile>"
    )


def pom(
    *,
    name: str = "shop",
    release: int = 17,
    junit: str = JUNIT_VERSION,
    framework: str = "",
    dependencies: str = "",
    surefire: str = "",
    surefire_version: str = SUREFIRE_VERSION,
    plugins: str = "",
    extra: str = "",
) -> str:
    """The pom of example:NAME:1.

    `framework` has the dependencies that take the place of JUnit Jupiter, `surefire` is that
    plugin's configuration, and `extra` goes in <project>.
    """
    return f"""\
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>{name}</artifactId>
  <version>1</version>
  {extra}
  <properties>
    <maven.compiler.release>{release}</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <argLine>{QUICK_FORK}</argLine>
  </properties>
  <dependencies>
    {framework or dependency(f"org.junit.jupiter:junit-jupiter:{junit}")}
    {dependencies}
  </dependencies>
  <build>
    <plugins>
      <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
      <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.15.0</version></plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>{surefire_version}</version>
        <configuration>{surefire}</configuration>
      </plugin>
      {plugins}
    </plugins>
  </build>
  <profiles>
    {_only_with_resources("main", "resources")}
    {_only_with_resources("test", "testResources")}
  </profiles>
</project>
"""


SAMPLE = {
    "pom.xml": pom(),
    "main/Sample.java": 'class Sample { Runnable work = () -> System.out.print(this + "!"); }',
    "test/SampleTest.java": "class SampleTest { @org.junit.jupiter.api.Test void test() {} }",
    "test/sample.txt": "",
}


class MavenProject(Project):
    @classmethod
    def create(cls, root: Path, winnow: Winnow) -> "MavenProject":
        def build_sample(flags: str) -> None:
            with tempfile.TemporaryDirectory() as scratch:
                sample = cls(Path(scratch), winnow)
                sample.write({**SAMPLE, ".mvn/jvm.config": flags})
                sample.maven()

        project = cls(root, winnow)
        project.write({".mvn/jvm.config": jvm_config(winnow, build_sample)})
        project.write({"pom.xml": pom(), ".gitignore": "target/\n"})
        project.git("init", "--quiet")
        return project

    def module(self, folder: str) -> "MavenProject":
        """The same helpers, for the files of one module."""
        return MavenProject(self.root / folder, self.winnow)

    def run(self, *arguments: str, all_tests: bool = False, env: Variables | None = None) -> Build:
        """`winnow run [--all] -- mvn ARGUMENTS`, which are `test` if there are none."""
        wrapper = [str(self.winnow.program), "run", *(["--all"] if all_tests else []), "--"]
        return self._build(wrapper, arguments, env)

    def maven(self, *arguments: str, env: Variables | None = None) -> Build:
        """The same without winnow."""
        return self._build([], arguments, env)

    def _build(
        self, wrapper: list[str], arguments: tuple[str, ...], env: Variables | None
    ) -> Build:
        for stale in report_files(self.root):
            stale.unlink()
        maven = ["mvn", "--batch-mode", "--no-transfer-progress", *(arguments or ["test"])]
        environment = self.winnow.environment(env)
        done = run_command([*wrapper, *maven], self.root, environment)
        return Build(done.returncode, done.stdout, done.stderr, read_reports(self.root))
