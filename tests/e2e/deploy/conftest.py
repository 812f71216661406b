"""Installed trees and packages of the build that the other tests use."""

import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def build(binaries: Path) -> Path:
    if not (binaries.parent / "cmake_install.cmake").is_file():
        pytest.skip("WINNOW_BIN is not in a build folder")
    return binaries.parent


@pytest.fixture(scope="session")
def prefix(build: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    """An installation under a prefix that the build was not configured with."""
    folder = tmp_path_factory.mktemp("prefix")
    subprocess.run(["cmake", "--install", build, "--prefix", folder, "--strip"], check=True)
    return folder
