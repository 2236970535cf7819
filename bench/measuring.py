"""Running commands in turn, and taking their medians."""

import json
import statistics
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


@dataclass
class Cost:
    seconds: float
    mebibytes: float
    output: str


def run_once(command: Command, status: int = 0) -> Cost:
    # A child of this large process would inherit its peak memory, so GNU time starts it.
    start = time.perf_counter()
    done = subprocess.run(["time", "-f", "%M", *command], capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - start
    if done.returncode != status:
        raise SystemExit(f"{command} ended with {done.returncode}, not {status}:\n{done.stderr}")
    return Cost(seconds, int(done.stderr.splitlines()[-1]) / 1024, done.stdout + done.stderr)


def interleaved(commands: Sequence[Command], rounds: int) -> list[list[Cost]]:
    """Each command's costs, after one round that only warms the caches."""
    table = [[run_once(command) for command in commands] for _ in range(rounds + 1)]
    return [list(column) for column in zip(*table[1:], strict=True)]


def whole_runs(commands: Sequence[Command], rounds: int) -> list[Cost]:
    """The median time and memory of each command, from start to exit."""
    return [
        Cost(statistics.median(c.seconds for c in costs), statistics.median(c.mebibytes for c in costs), "")
        for costs in interleaved(commands, rounds)
    ]


def self_timed(commands: Sequence[Command], rounds: int = 2) -> list[dict[str, float]]:
    """The medians of the numbers that each command prints as JSON, and of its memory."""
    medians = []
    for costs in interleaved(commands, rounds):
        printed = [json.loads(c.output[c.output.index("{") : c.output.index("}") + 1]) for c in costs]
        numbers = [key for key, value in printed[0].items() if not isinstance(value, str)]
        medians.append({key: statistics.median(run[key] for run in printed) for key in numbers})
        medians[-1]["mebibytes"] = statistics.median(c.mebibytes for c in costs)
    return medians


def row(work: str, ours: float, unit: str, peer: str = "", theirs: float = 0) -> None:
    def amount(number: float) -> str:
        return f"{number:,.0f} {unit}" if number >= 100 else f"{number:.3g} {unit}"

    against = f"{peer}: {amount(theirs)} | {ours / theirs:.3g}" if peer else "|"
    print(f"| {work} | {amount(ours)} | {against} |", flush=True)
