"""In a real JupyterLab in a real browser, moving a control changes the figure."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import pytest

NOTEBOOKS = Path(__file__).resolve().parents[1] / "nbs"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PATIENCE = 300  # seconds; a cold run compiles its kernels

pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"),
    reason="the browser test needs chromium on PATH (apt-get install chromium)",
)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """A JupyterLab on loopback with its own settings: its folder, address and token."""
    assert CHROMIUM, "CI requires the browser test: install chromium"
    home, folder = tmp_path_factory.mktemp("jupyter"), tmp_path_factory.mktemp("notebooks")
    places = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    token = secrets.token_hex()
    environment = os.environ | dict.fromkeys(places, str(home)) | {"JUPYTER_TOKEN": token}
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
        *("--ip=127.0.0.1", "--port=0", f"--ServerApp.root_dir={folder}"),
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    with subprocess.Popen(command, env=environment) as server:
        try:
            deadline = time.monotonic() + PATIENCE
            # The server writes this page after the file that holds its port.
            while not list(home.glob("jpserver-*-open.html")):
                assert server.poll() is None and time.monotonic() < deadline
                time.sleep(0.2)
            port = json.loads(next(home.glob("jpserver-*.json")).read_text())["port"]
            yield folder, f"http://127.0.0.1:{port}", token
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def page(lab):
    from playwright.sync_api import sync_playwright

    _, address, token = lab
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": 1400, "height": 1100}, reduced_motion="reduce")
        page.set_default_timeout(PATIENCE * 1000)
        page.route(lambda url: not url.startswith(address), lambda route: route.abort())
        page.goto(f"{address}/lab?token={token}")
        page.wait_for_function("window.jupyterapp !== undefined")
        page.evaluate("jupyterapp.restored.then(() => null)")
        yield page
        browser.close()


def copy_to_first_panel(name, folder, then=None):
    """A copy, since JupyterLab saves as it goes, and with no stored picture to mislead us."""
    notebook = nbformat.read(NOTEBOOKS / name, 4)
    last = next(i for i, c in enumerate(notebook.cells) if "Live panel" in str(c.get("outputs")))
    notebook.cells = [cell for cell in notebook.cells[: last + 1] if cell.cell_type == "code"]
    for cell in notebook.cells:
        cell.outputs = []
    notebook.cells += [nbformat.v4.new_code_cell(then)] if then else []
    nbformat.write(notebook, folder / Path(name).name)
    return Path(name).name


RUN_NOTEBOOK = """async (path) => {
    const notebook = await jupyterapp.commands.execute("docmanager:open", {path});
    await notebook.context.ready;
    await notebook.sessionContext.ready;
    await notebook.sessionContext.session.kernel.info;
    jupyterapp.shell.activateById(notebook.id);
    await jupyterapp.commands.execute("notebook:run-all-cells");
    await notebook.content.scrollToItem(notebook.content.widgets.length - 1, "end");
    return notebook.model.toJSON().cells.flatMap((cell) => cell.outputs ?? [])
        .filter((output) => output.output_type === "error").map((error) => error.evalue);
}"""
CLOSE_NOTEBOOK = """async () => {
    const notebook = jupyterapp.shell.currentWidget;
    await notebook.sessionContext.shutdown();
    notebook.dispose();
}"""
PIXELS = """(image) => {
    if (!image.complete || !image.naturalWidth) return null;
    const canvas = document.createElement("canvas");
    [canvas.width, canvas.height] = [image.naturalWidth, image.naturalHeight];
    canvas.getContext("2d").drawImage(image, 0, 0);
    return canvas.toDataURL();
}"""


def move_a_slider(page):
    """Returns once the picture has changed."""
    image = page.locator("img.widget-image").element_handle()
    before = page.wait_for_function(PIXELS, arg=image, polling=100).json_value()
    page.locator(".noUi-handle:visible").first.press("ArrowRight")
    changed = f"([image, before]) => ![null, before].includes(({PIXELS})(image))"
    page.wait_for_function(changed, arg=[image, before], polling=100)
    assert image.is_visible()


@pytest.mark.parametrize(
    "name",
    [
        "2_spectral/02_power.ipynb",  # Mukherjee and Zhang
        "3_sdp/04_boosting.ipynb",  # Makarychev, Makarychev and Vijayaraghavan
        "4_trees/05_posterior.ipynb",  # Chin and Sly
    ],
)
def test_a_control_changes_the_figure(name, lab, page):
    errors = page.evaluate(RUN_NOTEBOOK, copy_to_first_panel(name, lab[0]))
    try:
        assert errors == []
        move_a_slider(page)
    finally:
        page.evaluate(CLOSE_NOTEBOOK)


REOPEN_NOTEBOOK = """async () => {
    const notebook = jupyterapp.shell.currentWidget, path = notebook.context.path;
    await notebook.context.save();
    await notebook.sessionContext.shutdown();
    notebook.dispose();
    while (!notebook.context.isDisposed) await new Promise((go) => setTimeout(go, 50));
    const reopened = await jupyterapp.commands.execute("docmanager:open", {path});
    await reopened.context.ready;
    await reopened.sessionContext.ready;
    await reopened.content.scrollToItem(reopened.content.widgets.length - 1, "end");
}"""


def test_a_reopened_notebook_shows_the_figure_and_how_to_wake_it(lab, page):
    errors = page.evaluate(RUN_NOTEBOOK, copy_to_first_panel("1_models/07_toolbox.ipynb", lab[0]))
    try:
        assert errors == []
        page.locator("img.widget-image").wait_for()
        assert page.locator(".sbm-still").count() == 1 and page.locator(".sbm-still").is_hidden()
        page.evaluate(REOPEN_NOTEBOOK)
        page.locator(".sbm-still img").wait_for()
        assert "Run All Cells" in page.locator(".sbm-still").inner_text()
        error = page.get_by_text("model not found")
        error.wait_for(state="attached")
        assert error.is_hidden()
    finally:
        page.evaluate(CLOSE_NOTEBOOK)


STALL = """import time
live.draw = lambda draw=live.draw, **at: time.sleep(3600) if at["n"] == 100_000 else draw(**at)"""
INTERRUPT = "jupyterapp.shell.currentWidget.sessionContext.session.kernel.interrupt()"


def test_the_dashboard_fits_a_laptop_saves_and_can_be_interrupted(lab, page):
    notebook = copy_to_first_panel("8_experiments/04_dashboard.ipynb", lab[0], STALL)
    page.set_viewport_size({"width": 1280, "height": 720})
    errors = page.evaluate(RUN_NOTEBOOK, notebook)
    try:
        assert errors == []
        image = page.locator("img.widget-image")
        move_a_slider(page)
        top, picture = page.locator(".sbm-panel").bounding_box()["y"], image.bounding_box()
        room = page.locator(".jp-Notebook").bounding_box()["height"]
        assert picture["y"] + picture["height"] - top < room

        page.locator(".sbm-panel").get_by_role("button", name="Save").click()
        page.get_by_text("Saved ").wait_for()
        assert len((lab[0] / "communities.csv").read_text().splitlines()) == 301

        page.get_by_label("n", exact=True).select_option("100,000")
        page.get_by_text("Drawing…").wait_for()
        page.evaluate(INTERRUPT)
        page.get_by_text("Interrupted.").wait_for()
        image.wait_for(state="hidden")
        page.get_by_label("n", exact=True).select_option("100")
        page.get_by_text("among 100 vertices").wait_for()
    finally:
        page.evaluate(CLOSE_NOTEBOOK)
