"""F3D's side: `picture MODEL OUT.png`, or `orbit MODEL`, which prints the time a frame."""

import json
import statistics
import sys
import time

import f3d


def main() -> None:
    job, model, *output = sys.argv[1:]
    engine = f3d.Engine.create_egl()
    engine.window.size = (1280, 720)
    engine.scene.add(model)
    if job == "picture":
        engine.window.render_to_image().save(output[0])
        return
    times = []
    for _ in range(30):
        engine.window.camera.azimuth(2)
        start = time.perf_counter()
        engine.window.render()
        times.append(time.perf_counter() - start)
    print(json.dumps({"seconds": statistics.median(times)}))


if __name__ == "__main__":
    main()
