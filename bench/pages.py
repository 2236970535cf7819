"""Pages beside three.js's, in the same Chromium."""

import json
from pathlib import Path
from urllib.parse import urlencode

from inputs import obj_file
from measuring import Command, row, run_once
from places import HERE, TURNERY, WORK

DESK_VIEW = "0,5.5,8.3,0,1.3,0"


def three_page(script: str) -> Path:
    """A page that runs one of our scripts for three.js."""
    three, page = (WORK / "node_modules/three").as_uri(), (WORK / script).with_suffix(".html")
    imports = {"imports": {"three": f"{three}/build/three.module.js", "three/addons/": f"{three}/examples/jsm/"}}
    page.write_text(
        f'<title></title><body style="margin: 0; overflow: hidden"><script type="importmap">{json.dumps(imports)}'
        f'</script><script type="module" src="{(HERE / script).as_uri()}"></script>'
    )
    return page


def dragged(address: str, moves: int) -> dict[str, float]:
    """The page's times in milliseconds."""
    command: Command = ["node", HERE.parent / "tests/web/drag.bench.js", address, str(moves)]
    times: dict[str, float] = json.loads(run_once(command).output.splitlines()[0])
    return times


def pages(models: list[Path]) -> None:
    page, glb = WORK / "ours.html", WORK / "ours.glb"
    for source in [*map(str, models or [obj_file(WORK, 70_000)]), "demo:desk"]:
        for output in (page, glb):
            run_once([TURNERY, "export", source, "-o", output])
        settings = {"model": glb.as_uri()} | ({"view": DESK_VIEW} if source == "demo:desk" else {})
        three = dragged(f"{three_page('three_model.js').as_uri()}?{urlencode(settings)}", 15)
        ours, webgl, name = dragged(page.as_uri(), 25), dragged(f"{page.as_uri()}?backend=gpu", 5), Path(source).stem
        row(f"Page, a frame during a drag, {name}", ours["drag"], "ms", "three.js", three["drag"])
        row(f"Page, its first live frame, {name}", ours["first"], "ms", "three.js", three["first"])
        row(f"Page, from the last move to the finished picture, {name}", ours["settling"], "ms")
        row(f"Page on WebGL, a finished frame, {name}", webgl["finished"], "ms", "three.js", three["finished"])
        row(f"Page on WebGL, a frame during a drag, {name}", webgl["drag"], "ms", "three.js", three["drag"])
        row(f"Page's size, {name}", page.stat().st_size / 1e6, "MB")
