"""The manual's programs, the released ones, and the type stubs."""

import doctest
import re
import runpy
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import turnery


def test_the_manuals_programs_run_and_are_well_typed(root):
    pages = [root / "README.md", *sorted((root / "docs").glob("*.md"))]
    blocks = [block for page in pages for block in re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)]
    assert len(blocks) >= 4
    Path("manual.py").write_text("\n".join(blocks))
    runpy.run_path("manual.py")
    assert doctest.testmod(turnery) == (0, 5)
    Path("wrong.py").write_text("import turnery\nturnery.Scene().object('a', shape='blob', colour=1)\n")
    checked = subprocess.run([sys.executable, "-m", "mypy", "manual.py", "wrong.py"], capture_output=True, text=True)
    faults = [line for line in checked.stdout.splitlines() if ": error:" in line]
    assert [line.split(":")[0] for line in faults] == ["wrong.py"] * 2, checked.stdout


def test_released_programs_still_run(root):
    shutil.copytree(root / "compat/files", ".", dirs_exist_ok=True)
    programs = sorted((root / "compat/python").glob("*.py"))
    assert programs
    for program in programs:
        runpy.run_path(program)


def test_the_stubs_are_those_of_the_key_table(root):
    wanted = subprocess.check_output([sys.executable, root / "scripts/python-stubs"], text=True)
    assert Path(turnery.__file__).with_name("_tables.pyi").read_text() == wanted, "run scripts/test-python --stubs"


def test_the_wheel_is_abi3_and_needs_only_numpy(root):
    assert root not in Path(turnery.__file__).parents
    assert metadata.requires("turnery") == ["numpy>=1.23"]
    assert "-abi3-" in metadata.distribution("turnery").read_text("WHEEL")
