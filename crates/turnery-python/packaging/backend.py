"""Maturin's build back end, with Rust's web target added first, since the wheel holds the web player."""

import os
import shutil
import subprocess
from typing import Any

import maturin

# Maturin would warn that it is not the back end.
os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"


def __getattr__(hook: str) -> Any:  # noqa: ANN401
    if hook in ("build_wheel", "build_editable") and shutil.which("rustup"):
        # If this fails, the player's build says what is missing.
        subprocess.run(["rustup", "target", "add", "wasm32-unknown-unknown"], check=False)
    return getattr(maturin, hook)
