"""The real libraries that tests use, fetched from Maven Central once."""

import hashlib
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path


def family(group: str, version: str, artifacts: str) -> list[str]:
    return [f"{group}:{artifact}:{version}" for artifact in artifacts.split()]


def jupiter(version: str, platform: str) -> list[str]:
    return [
        *family("org.junit.jupiter", version, "junit-jupiter-api junit-jupiter-engine"),
        f"org.junit.jupiter:junit-jupiter-params:{version}",
        *family("org.junit.platform", platform, "junit-platform-commons junit-platform-engine"),
        f"org.junit.platform:junit-platform-launcher:{platform}",
        "org.opentest4j:opentest4j:1.3.0",
        "org.apiguardian:apiguardian-api:1.1.2",
    ]


def junit4(version: str) -> list[str]:
    return [f"junit:junit:{version}", "org.hamcrest:hamcrest-core:1.3"]


def testng(version: str, jcommander: str) -> list[str]:
    helpers = ["org.slf4j:slf4j-api:2.0.17", "org.webjars:jquery:3.7.1"]
    return [f"org.testng:testng:{version}", jcommander, *helpers]


LIBRARIES = {
    "junit": jupiter("5.14.4", "1.14.4"),
    "junit5.3": jupiter("5.3.2", "1.3.2"),
    "junit6": [*jupiter("6.0.1", "6.0.1"), "org.jspecify:jspecify:1.0.0"],
    "junit4": junit4("4.13.2"),
    "junit4.12": junit4("4.12"),
    "junit4.11": junit4("4.11"),
    "junit3": ["junit:junit:3.8.2"],
    "vintage": ["org.junit.vintage:junit-vintage-engine:5.14.4"],
    "suites": [
        *family("org.junit.platform", "1.14.4", "junit-platform-suite-api"),
        *family("org.junit.platform", "1.14.4", "junit-platform-suite-commons"),
        *family("org.junit.platform", "1.14.4", "junit-platform-suite-engine"),
    ],
    "testng": testng("7.11.0", "org.jcommander:jcommander:1.83"),
    "testng7.4": testng("7.4.0", "com.beust:jcommander:1.78"),
    "testng6": testng("6.14.3", "com.beust:jcommander:1.72"),
    "guice": [
        "com.google.inject:guice:7.0.0",
        "com.google.guava:guava:33.4.8-jre",
        "com.google.guava:failureaccess:1.0.3",
        "jakarta.inject:jakarta.inject-api:2.0.1",
        "aopalliance:aopalliance:1.0",
    ],
    "testng-engine": ["org.junit.support:testng-engine:1.0.6"],
    "cucumber": [
        *family("io.cucumber", "7.20.1", "cucumber-junit-platform-engine cucumber-java"),
        *family("io.cucumber", "7.20.1", "cucumber-core cucumber-plugin datatable docstring"),
        *family("io.cucumber", "7.20.1", "cucumber-gherkin cucumber-gherkin-messages"),
        "io.cucumber:ci-environment:10.0.1",
        "io.cucumber:cucumber-expressions:17.1.0",
        "io.cucumber:gherkin:28.0.0",
        "io.cucumber:messages:24.1.0",
        "io.cucumber:tag-expressions:6.1.0",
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

# The programs beside this file, each with the library that it is compiled against.
LAUNCHERS = {"Launch": "junit", "LaunchJunit4": "junit4", "LaunchTestNg": "testng6"}


@dataclass
class Jars:
    """A folder with the jars of LIBRARIES and one for each of LAUNCHERS."""

    folder: Path

    @classmethod
    def fetch(cls, cache: Path) -> "Jars":
        """Makes what is missing. Each jar appears whole, as other processes may be at it too."""
        jars = cls(cache)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            jars._download(Path(scratch))
            for name in LAUNCHERS:
                if not jars.launcher(name).exists():
                    jars._build_launcher(name, Path(scratch))
        return jars

    def of(self, *libraries: str) -> list[Path]:
        return [jar for name in libraries for jar in sorted(map(self._jar, LIBRARIES[name]))]

    def launcher(self, name: str) -> Path:
        key = hashlib.sha256(_source(name).read_bytes()).hexdigest()[:12]
        return self.folder / f"{name}-{key}.jar"

    def _jar(self, coordinates: str) -> Path:
        _, artifact, version = coordinates.split(":")
        return self.folder / f"{artifact}-{version}.jar"

    def _download(self, scratch: Path) -> None:
        wanted = {member for members in LIBRARIES.values() for member in members}
        missing = sorted(member for member in wanted if not self._jar(member).exists())
        if not missing:
            return
        items = "".join(
            f"<artifactItem><groupId>{group}</groupId><artifactId>{artifact}</artifactId>"
            f"<version>{version}</version><outputDirectory>{scratch}</outputDirectory>"
            "</artifactItem>"
            for group, artifact, version in (member.split(":") for member in missing)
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
        for jar in scratch.glob("*.jar"):
            jar.replace(self.folder / jar.name)

    def _build_launcher(self, name: str, scratch: Path) -> None:
        classes, jar = scratch / name, scratch / f"{name}.jar"
        path = ":".join(map(str, self.of(LAUNCHERS[name])))
        options = ["--release", "8", "-proc:none", "-cp", path]
        subprocess.check_call(["javac", *options, "-d", classes, _source(name)])
        subprocess.check_call(["jar", "cf", jar, "-C", classes, "."])
        jar.replace(self.launcher(name))


def _source(launcher: str) -> Path:
    return Path(__file__).with_name(f"{launcher}.java")
