"""Where the programs are, and where their inputs and outputs go."""

import os
from pathlib import Path

HERE = Path(__file__).resolve().parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", HERE.parent / "target")).resolve()
WORK = TARGET / "bench"
TURNERY, OURS = TARGET / "release/turnery", TARGET / "release/turnery-bench"
