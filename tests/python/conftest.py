import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def root():
    return Path(__file__).resolve().parents[2]


@pytest.fixture
def command():
    """Runs the `turnery` command that the wheel installed."""

    def run(line, status=0):
        program = Path(sys.executable).with_name("turnery")
        done = subprocess.run([program, *line.split()], capture_output=True, text=True, timeout=300)
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    return run
