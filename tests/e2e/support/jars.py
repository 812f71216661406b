"""The real libraries that tests use, fetched from Maven Central once."""

import hashlib
import subprocess
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

LAUNCHER = Path(__file__).with_name("Launch.java")


def family(group: str, version: str, artifacts: str) -> list[str]:
    return [f"{group}:{artifact}:{version}" for artifact in artifacts.split()]


LIBRARIES = {
    "junit": [
        *family("org.junit.jupiter", "5.14.4", "junit-jupiter-api junit-jupiter-engine"),
        "org.junit.jupiter:junit-jupiter-params:5.14.4",
        *family("org.junit.platform", "1.14.4", "junit-platform-commons junit-platform-engine"),
        "org.junit.platform:junit-platform-launcher:1.14.4",
        "org.opentest4j:opentest4j:1.3.0",
        "org.apiguardian:apiguardian-api:1.1.2",
    ],
    "assertj": ["org.assertj:assertj-core:3.27.3"],
    "jackson": [
        *family("com.fasterxml.jackson.core", "2.20.0", "jackson-core jackson-databind"),
        "com.fasterxml.jackson.core:jackson-annotations:2.20",
        *family("tools.jackson.core", "3.0.0", "jackson-core jackson-databind"),
    ],
    "logging": [
        "org.slf4j:slf4j-api:2.0.17",
        *family("ch.qos.logback", "1.5.18", "logback-core logback-classic"),
        *family("org.apache.logging.log4j", "2.24.3", "log4j-api log4j-core"),
        "ch.qos.reload4j:reload4j:1.2.26",
        "commons-logging:commons-logging:1.3.5",
    ],
    "mockito": [
        "org.mockito:mockito-core:5.20.0",
        *family("net.bytebuddy", "1.17.7", "byte-buddy byte-buddy-agent"),
        "org.objenesis:objenesis:3.3",
    ],
    "spring": [
        *family("org.springframework", "6.2.11", "spring-core spring-jcl spring-beans spring-aop"),
        *family("org.springframework", "6.2.11", "spring-context spring-expression spring-test"),
        *family("io.micrometer", "1.14.11", "micrometer-commons micrometer-observation"),
        "org.springframework.boot:spring-boot:3.5.6",
    ],
}


@dataclass
class Jars:
    """A folder of jars for each of LIBRARIES. That of JUnit also has the launcher."""

    folder: Path

    @classmethod
    def fetch(cls, cache: Path) -> "Jars":
        key = hashlib.sha256(repr(LIBRARIES).encode() + LAUNCHER.read_bytes()).hexdigest()[:12]
        if not (cache / key).is_dir():
            with tempfile.TemporaryDirectory(dir=cache) as scratch:
                fresh = cls(Path(scratch) / "jars")
                fresh._download(Path(scratch))
                fresh._add_launcher(Path(scratch))
                with suppress(OSError):  # Another process was quicker.
                    fresh.folder.rename(cache / key)
        return cls(cache / key)

    def of(self, *libraries: str) -> list[Path]:
        return [jar for name in libraries for jar in sorted((self.folder / name).glob("*.jar"))]

    def _download(self, scratch: Path) -> None:
        items = "".join(
            f"<artifactItem><groupId>{group}</groupId><artifactId>{artifact}</artifactId>"
            f"<version>{version}</version><outputDirectory>{self.folder / name}</outputDirectory>"
            "</artifactItem>"
            for name, members in LIBRARIES.items()
            for group, artifact, version in (member.split(":") for member in members)
        )
        (scratch / "pom.xml").write_text(f"""\
<project><modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId><artifactId>jars</artifactId><version>1</version>
  <build><plugins><plugin>
    <artifactId>maven-dependency-plugin</artifactId><version>3.8.1</version>
    <configuration><artifactItems>{items}</artifactItems></configuration>
  </plugin></plugins></build>
</project>""")
        subprocess.check_call(["mvn", "--batch-mode", "--quiet", "dependency:copy"], cwd=scratch)

    def _add_launcher(self, scratch: Path) -> None:
        junit, classes = self.folder / "junit", scratch / "classes"
        subprocess.check_call(
            ["javac", "--release", "8", "-cp", f"{junit}/*", "-d", classes, LAUNCHER]
        )
        subprocess.check_call(["jar", "cf", junit / "launch.jar", "-C", classes, "."])
