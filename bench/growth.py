"""What ten times the input costs, for inputs that are many rather than large."""

import struct
import zlib
from collections.abc import Callable
from pathlib import Path

from measuring import Command, row, run_once, whole_runs
from places import TURNERY, WORK


def scene_file(name: str, count: int, keys: str) -> Path:
    path = WORK / f"{name}-{count}.toml"
    path.write_text(f"[object.{name}]\ncount = {count}\n{keys}\n")
    return path


def planes(count: int, opacity: float) -> Path:
    keys = f'shape = "plane"\nsize = [2, 2]\nposition = [0, "i / count", 0]\nopacity = {opacity}'
    return scene_file("planes", count, keys)


def boxes(count: int) -> Path:
    return scene_file("boxes", count, 'shape = "box"\nposition = ["2 * mod(i, 300)", 0, "2 * floor(i / 300)"]')


def texts(count: int) -> Path:
    keys = 'shape = "text"\ntext = "{}"\nvalues = ["i"]\nposition = ["5 * mod(i, 50)", "2 * floor(i / 50)", 0]'
    return scene_file("texts", count, keys)


def lathes(count: int, segments: int) -> Path:
    keys = f'shape = "lathe"\nradius = "0.5 + 0.1 * sin(4 * t + i)"\nsegments = [{segments}, {segments}]'
    return scene_file("lathes", count, keys + '\nposition = ["2 * i", 0, 0]')


def one_pixel(grey: int) -> bytes:
    """A PNG file."""
    chunks = [b"IHDR" + struct.pack(">2I5B", 1, 1, 8, 0, 0, 0, 0), b"IDAT" + zlib.compress(bytes([0, grey])), b"IEND"]
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def textured(count: int) -> Path:
    """A triangle for each texture, which is named by its path on another machine, and in another case."""
    folder = WORK / f"textured-{count}"
    (folder / "textures").mkdir(parents=True, exist_ok=True)
    materials, model = "", "mtllib model.mtl\nvt 0 0\n"
    for index in range(count):
        (folder / f"textures/skin{index}.png").write_bytes(one_pixel(index % 256))
        materials += f"newmtl m{index}\nmap_Kd C:\\Art\\Textures\\Skin{index}.PNG\n"
        x, y = divmod(index, 32)
        model += f"usemtl m{index}\nv {x} {y} 0\nv {x + 1} {y} 0\nv {x} {y + 1} 0\nf -3/1 -2/1 -1/1\n"
    (folder / "model.mtl").write_text(materials)
    (folder / "model.obj").write_text(model)
    return folder / "model.obj"


def render(file: Path, backend: str = "cpu") -> Command:
    return [TURNERY, "render", file, "-o", WORK / "ours.png", "--backend", backend, "--size", "320x180"]


def against_a_tenth(work: str, count: int, command: Callable[[int], Command]) -> None:
    whole, tenth = whole_runs([command(count), command(count // 10)], 2)
    row(work.format(f"{count:,}"), 1e3 * whole.seconds, "ms", "a tenth", 1e3 * tenth.seconds)
    row("Its peak memory", whole.mebibytes, "MiB", "a tenth", tenth.mebibytes)


def growth(_: list[Path]) -> None:
    against_a_tenth("{} translucent planes, CPU", 2000, lambda count: render(planes(count, 0.3)))
    against_a_tenth("{} planes so faint that all show, CPU", 2000, lambda count: render(planes(count, 0.002)))
    against_a_tenth("{} translucent planes, GPU", 2000, lambda count: render(planes(count, 0.3), "gpu"))
    against_a_tenth("{} textures named by Windows paths", 1000, lambda count: render(textured(count)))
    against_a_tenth("{} objects to GLB", 100_000, lambda n: [TURNERY, "export", boxes(n), "-o", WORK / "ours.glb"])
    against_a_tenth("{} solid texts", 5000, lambda count: render(texts(count)))
    against_a_tenth("{} lathes of 1024x1024", 10, lambda count: render(lathes(count, 1024)))
    for work, file in [("100,000 solid texts", texts(100_000)), ("40 lathes of 2048x2048", lathes(40, 2048))]:
        refusal = run_once(render(file), status=1)
        if "GiB" not in refusal.output:
            raise SystemExit(f"{file} was refused, but not for its size:\n{refusal.output}")
        row(f"Refusing {work}", 1e3 * refusal.seconds, "ms")
        row("Its peak memory", refusal.mebibytes, "MiB")
