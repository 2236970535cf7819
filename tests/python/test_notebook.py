"""A notebook is executed, exported, and worked in a browser with no kernel."""

import io
import os
import shutil
from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from PIL import Image
from playwright.sync_api import sync_playwright
from shapes import differs

CELL = """
import numpy as np, turnery
scene = turnery.Scene(title='"</iframe><script>alert(1)</script> & more')
scene.object("card", shape="mesh", points=np.eye(3), triangles=[[0, 1, 2]], color="red", opacity="fade")
scene.widget("fade", kind="slider", value=1, anchor="bottom")
scene["fade"] = 0.9
scene
"""


@pytest.fixture(scope="module")
def notebook():
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(it) for it in (CELL, "scene", "scene.render()")]
    )
    return NotebookClient(notebook, kernel_name="python3").execute()


@pytest.fixture(scope="module")
def browser():
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=os.environ.get("CHROMIUM") or next(filter(None, found)),
            chromium_sandbox=os.getuid() != 0,
            args=["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
        )


def opened(browser, html, **options):
    Path("notebook.html").write_text(html)
    page = browser.new_page(**options)
    page.set_default_timeout(120_000)
    # The exporter's template asks the web for its mathematics.
    page.route("http*://**", lambda route: route.abort())
    page.goto(Path("notebook.html").resolve().as_uri())
    return page


def picture(element):
    return np.asarray(Image.open(io.BytesIO(element.screenshot())).convert("RGB"))


@pytest.mark.parametrize("viewport", [{"width": 1100, "height": 800}, {"width": 390, "height": 844}])
def test_each_figure_of_an_exported_notebook_is_live(notebook, browser, viewport):
    page = opened(browser, HTMLExporter().from_notebook_node(notebook)[0], viewport=viewport)
    frames = page.locator("iframe")
    assert frames.count() == 2
    frames.first.scroll_into_view_if_needed()
    first, second = (frames.nth(index).element_handle().content_frame() for index in range(2))
    assert first.title().startswith('"</iframe><script>')
    box = first.get_by_role("slider", name="fade").bounding_box()
    before = picture(frames.first)
    page.mouse.move(box["x"] + 0.8 * box["width"], box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] - 10, box["y"] + box["height"] / 2, steps=4)
    page.mouse.up()
    first.wait_for_function("turnery.get('fade') === 0")
    assert differs(picture(frames.first), before) > 0.02
    frames.last.scroll_into_view_if_needed()
    assert second.evaluate("turnery.ready.then(() => turnery.get('fade'))") == 0.9
    page.close()


def test_a_viewer_that_allows_no_frame_has_a_picture(notebook, browser):
    assert all("image/png" in cell.outputs[0].data for cell in notebook.cells)
    page = opened(browser, notebook.cells[0].outputs[0].data["text/html"])
    page.evaluate("document.querySelector('iframe').remove()")
    red, green, _ = np.moveaxis(picture(page.locator("img")).astype(int), -1, 0)
    assert (red > 2 * green).mean() > 0.02
    page.close()
