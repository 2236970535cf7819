"""Threads, workers, Ctrl+C and windows."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from shapes import SIZE, square

import turnery

#: Nothing waits this long unless it is failing.
PATIENCE = 120


def seen(scene):
    return (
        scene.render(SIZE, backend="cpu").color,
        scene.render(SIZE, "depth").depth,
        scene.cast([0.1, 0, 2], [0, 0, -1]).distance,
    )


def send_seen(scene, queue):
    queue.put(seen(scene))


@pytest.mark.parametrize("method", ["fork", "spawn"])
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_worker_sees_what_its_parent_did(method):
    scene, context = square(), multiprocessing.get_context(method)
    scene.camera(position=[1, 2, 5])
    expected, queue = seen(scene), context.Queue()
    scene.render(SIZE)
    context.Process(target=send_seen, args=(scene, queue), daemon=True).start()
    assert all(map(np.array_equal, queue.get(timeout=PATIENCE), expected))


def test_threads_may_share_a_scene_or_each_have_one():
    shared = square()
    expected = seen(shared)
    with ThreadPoolExecutor(4) as threads:
        for found in threads.map(seen, [shared, square()] * 8, timeout=PATIENCE):
            assert all(map(np.array_equal, found, expected))


def test_other_threads_run_during_work_and_ctrl_c_leaves_the_scene_usable():
    scene = square(opacity="fade")
    scene.value("fade", start=1)
    scene["fade"] = 0.5
    expected, is_over = seen(scene), threading.Event()

    # Only if the GIL is released can this thread see that the scene has been taken for work.
    def interrupt():
        while not is_over.is_set():
            if scene._stage.is_lost():
                return signal.raise_signal(signal.SIGINT)
            time.sleep(0.001)

    threading.Thread(target=interrupt).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            scene.render((4000, 4000), backend="cpu")
    finally:
        is_over.set()
    assert scene._stage.is_lost(), "the picture was waited for"
    assert all(map(np.array_equal, seen(scene), expected))


def test_a_window_with_no_display_is_an_error(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(turnery.Error, match="display"):
        square().show()


WINDOWS = """
import turnery
for title in ("first", "second", "third"):
    scene = turnery.Scene(title=title)
    scene.object("ball", shape="sphere")
    try:
        scene.show((320, 240))
        print("closed", flush=True)
    except KeyboardInterrupt:
        print("interrupted", flush=True)
input()
"""


@pytest.fixture
def display():
    options = "-displayfd 1 -screen 0 640x480x24 -nolisten tcp -noreset"
    with subprocess.Popen(["Xvfb", *options.split()], stdout=subprocess.PIPE, text=True) as server:
        yield {"DISPLAY": f":{server.stdout.readline().strip()}", "PATH": os.environ["PATH"]}
        server.terminate()


def test_windows_open_one_after_another_and_ctrl_c_closes_one(display):
    def xdotool(*words):
        return subprocess.run(["xdotool", *words], env=display, capture_output=True, text=True, timeout=PATIENCE).stdout

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", WINDOWS], env=display, **pipes) as program:
        try:
            for title, outcome in [("first", "closed"), ("second", "interrupted"), ("third", "closed")]:
                window = xdotool("search", "--sync", "--onlyvisible", "--name", title).strip()
                if outcome == "closed":
                    xdotool("windowfocus", "--sync", window, "key", "ctrl+q")
                else:
                    program.send_signal(signal.SIGINT)
                assert program.stdout.readline().strip() == outcome
                assert xdotool("search", "--name", title) == ""
        finally:
            program.kill()
