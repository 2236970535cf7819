"""Runs Turnery and its peers in turn, and prints a Markdown table. Start it with bench/run."""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
from growth import growth
from inputs import IMPLICIT, LATHE, bumpy_torus, incoherent_rays, obj_file
from measuring import Command, row, run_once, self_timed, whole_runs
from pages import pages, three_page
from places import HERE, OURS, TURNERY, WORK

F3D: Command = [sys.executable, HERE / "f3d_peer.py"]
SMALL, LARGE, HUGE = 70_000, 2_000_000, 20_000_000


def render(model: Path) -> Command:
    return [TURNERY, "render", model, "-o", WORK / "ours.png", "--backend", "cpu"]


def pictures(models: list[Path]) -> None:
    for model in [*models, obj_file(WORK, SMALL), obj_file(WORK, LARGE)]:
        ours, f3d = whole_runs([render(model), [*F3D, "picture", model, WORK / "f3d.png"]], 5)
        row(f"File to PNG, {model.stem}", 1e3 * ours.seconds, "ms", "F3D", 1e3 * f3d.seconds)
        row(f"Its peak memory, {model.stem}", ours.mebibytes, "MiB", "F3D", f3d.mebibytes)


def parsing(_: list[Path]) -> None:
    model = obj_file(WORK, LARGE)
    ours, tobj, count = whole_runs([[TURNERY, "info", model], [OURS, "tobj", model], ["wc", "-l", model]], 9)
    row(f"`info`, {model.stem}", 1e3 * ours.seconds, "ms", "tobj", 1e3 * tobj.seconds)
    row(f"`info`, {model.stem}", 1e3 * ours.seconds, "ms", "`wc -l`", 1e3 * count.seconds)


def rays(_: list[Path]) -> None:
    for count in [SMALL, LARGE]:
        with tempfile.TemporaryDirectory() as folder:
            positions, triangles = bumpy_torus(count)
            positions.tofile(Path(folder, "positions.f32"))
            triangles.tofile(Path(folder, "triangles.u32"))
            np.hstack(incoherent_rays(positions, 1_000_000)).tofile(Path(folder, "rays.f32"))
            ours, embree = self_timed([[OURS, "rays", folder], [sys.executable, HERE / "embree_peer.py", folder]], 1)
        if abs(ours["hits"] - embree["hits"]) > 100:
            raise SystemExit(f"the two sides did different work: {ours} and {embree}")
        rates = [side["rays_per_s"] / 1e6 for side in (ours, embree)]
        row(f"Incoherent rays, one thread, torus-{count}", rates[0], "M/s", "Embree", rates[1])
        row(f"BVH build, torus-{count}", 1e3 * ours["build_s"], "ms", "embreex", 1e3 * embree["build_s"])


def nodes(_: list[Path]) -> None:
    page = three_page("three_nodes.js")
    flags = "--headless --use-angle=swiftshader --enable-unsafe-swiftshader --allow-file-access-from-files"
    flags += " --no-first-run --disable-background-networking --disable-component-update --disable-sync --dump-dom"
    flags += " --no-sandbox" if os.geteuid() == 0 else ""
    browser = [os.environ.get("CHROMIUM", "chromium"), *flags.split(), page.as_uri()]
    ours, three = self_timed([[OURS, "nodes", "10000"], browser], 1)
    row("A frame of 10,000 moving nodes", 1e3 * ours["seconds"], "ms", "three.js", 1e3 * three["seconds"])
    row("A hover among them, with its refit", 1e3 * self_timed([[OURS, "hover", "10000"]])[0]["seconds"], "ms")


def lathe(_: list[Path]) -> None:
    (WORK / "lathe.toml").write_text(LATHE)
    row("Rebuilding a 256x256 lathe", 1e3 * self_timed([[OURS, "drag", WORK / "lathe.toml"]])[0]["seconds"], "ms")


def figures(_: list[Path]) -> None:
    for name, field in [
        ("torus", "(hypot(x, z) - 1.2) ^ 2 + y ^ 2 - 0.3 - bulge"),
        ("gyroid", "sin(3 * x) * cos(3 * y) + sin(3 * y) * cos(3 * z) + sin(3 * z) * cos(3 * x) + bulge"),
    ]:
        (WORK / "implicit.toml").write_text(IMPLICIT.format(field=field))
        cost = self_timed([[OURS, "drag", WORK / "implicit.toml"]])[0]
        row(f"Rebuilding a 64³ implicit {name}", 1e3 * cost["seconds"], "ms")
    labels = self_timed([[OURS, "labels", "200"]])[0]
    row(f"Laying out 200 labels, of which {labels['shown']:.0f} fit", 1e3 * labels["seconds"], "ms")
    trail, line = self_timed([[OURS, "trail"], [OURS, "line"]])
    row("A frame with a trail of 10,000 points", 1e3 * trail["seconds"], "ms", "a fixed line", 1e3 * line["seconds"])


def frames(models: list[Path]) -> None:
    for model in models or [obj_file(WORK, SMALL)]:
        f3d, *ours = self_timed([[*F3D, "orbit", model], [OURS, "orbit", model], [OURS, "orbit-gpu", model]], 1)
        for backend, cost in zip(["auto", "gpu"], ours, strict=True):
            work = f"A finished frame, {model.stem}, `--backend {backend}`"
            row(work, 1e3 * cost["seconds"], "ms", "F3D", 1e3 * f3d["seconds"])


def windows(models: list[Path]) -> None:
    display: Command = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x720x24"]
    for model in [*models, obj_file(WORK, LARGE)]:
        f3d, ours = self_timed([[*F3D, "orbit", model], [*display, OURS, "window", model]], 1)
        row(
            f"Window with no GPU, during a drag, {model.stem}", 1e3 * ours["seconds"], "ms", "F3D", 1e3 * f3d["seconds"]
        )


def python(models: list[Path]) -> None:
    def compare(work: str, ours: str, peer: str, theirs: str, *inputs: Path) -> None:
        sides = self_timed([[sys.executable, HERE / "python_sides.py", side, *inputs] for side in (ours, theirs)], 3)
        if abs(sides[0]["found"] / sides[1]["found"] - 1) > 0.02:
            raise SystemExit(f"the two sides did different work: {sides}")
        row(f"Python, {work}, {inputs[0].stem}", 1e3 * sides[0]["seconds"], "ms", peer, 1e3 * sides[1]["seconds"])

    for model in models or [obj_file(WORK, SMALL)]:
        compare("100 views with depth", "our_views", "pyrender", "pyrender_views", model)
        compare("`import` to the first picture", "our_picture", "PyVista", "pyvista_picture", model)
    np.save(WORK / "rays.npy", np.array(incoherent_rays(bumpy_torus(SMALL)[0], 1_000_000), dtype=float))
    compare("a million rays", "our_rays", "trimesh", "trimesh_rays", obj_file(WORK, SMALL), WORK / "rays.npy")


def scaling(_: list[Path]) -> None:
    for count, points_only in [(HUGE, False), (5_000_000, True)]:
        large, small = (obj_file(WORK, size, points_only=points_only) for size in (count, count // 10))
        whole, tenth = whole_runs([render(large), render(small)], 3)
        row(f"File to PNG, {large.stem}", 1e3 * whole.seconds, "ms", "a tenth", 1e3 * tenth.seconds)
        row(f"Its peak memory, {large.stem}", whole.mebibytes, "MiB", "a tenth", tenth.mebibytes)
    many, few = self_timed([[OURS, "nodes", "100000"], [OURS, "nodes", "10000"]], 1)
    row("A frame of 100,000 moving nodes", 1e3 * many["seconds"], "ms", "a tenth", 1e3 * few["seconds"])
    row("Its peak memory", many["mebibytes"], "MiB", "a tenth", few["mebibytes"])


def builds(_: list[Path]) -> None:
    """The 20-line example as a crate of its own, in the default development profile."""
    with tempfile.TemporaryDirectory() as folder:
        library, manifest = (HERE.parent / "crates/turnery").resolve(), Path(folder, "Cargo.toml")
        manifest.write_text(f'[package]\nname = "vase"\nedition = "2024"\n[dependencies]\nturnery.path = "{library}"\n')
        Path(folder, "src").mkdir()
        build: Command = ["cargo", "build", "--manifest-path", manifest, "--target-dir", Path(folder, "target")]
        for name in ["clean", "after an edit"]:
            Path(folder, "src/main.rs").write_text((library / "examples/vase.rs").read_text() + f"// {name}\n")
            row(f"Building the 20-line example, {name}", run_once(build).seconds, "s")


def main() -> None:
    every: list[Callable[[list[Path]], None]] = [pictures, parsing, rays, nodes, lathe, frames, windows, pages]
    every += [figures, python, scaling, growth, builds]
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("--model", type=Path, action="append", default=[], help="a model of your own; repeat for more")
    parser.add_argument("--only", nargs="+", choices=[group.__name__ for group in every])
    arguments = parser.parse_args()
    print("| Work | Turnery | Against | Ratio |\n| --- | --- | --- | --- |")
    for group in every:
        if not arguments.only or group.__name__ in arguments.only:
            group(arguments.model)


if __name__ == "__main__":
    main()
