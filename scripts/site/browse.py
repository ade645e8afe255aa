"""Opens every page of a built site in Chromium, as a reader offline would, on two screens."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
WIDTHS = 390, 1280
# The page's own width, and how far its text or a table of words overruns the column.
MEASURE = """() => {
    document.querySelectorAll("details").forEach((folded) => (folded.open = true));
    const boxes = document.querySelectorAll("main, .grid-of-words");
    const overruns = [...boxes].map((box) => box.scrollWidth - box.clientWidth);
    return [document.documentElement.scrollWidth, Math.max(0, ...overruns)];
}"""


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments: object) -> None:
        pass


@contextmanager
def served(folder: Path) -> Iterator[str]:
    """The address of `folder`, served on this machine alone."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def browser_faults(site: Path) -> list[str]:
    """A line for each page that is too wide, throws an error, or asks another host for anything."""
    found: list[str] = []
    with served(site) as address, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()

        def fault(text: str) -> None:
            found.append(f"{page.url.removeprefix(address)}: {text}")

        def refuse(route) -> None:
            fault(f"asks another host for {route.request.url}")
            route.abort()

        page.route(lambda url: not url.startswith(address), refuse)
        page.on("pageerror", lambda error: fault(f"throws {error.message}"))
        for file in sorted(site.rglob("*.html")):
            page.goto(address + file.relative_to(site).as_posix())
            for width in WIDTHS:
                page.set_viewport_size({"width": width, "height": 800})
                wide, overrun = page.evaluate(MEASURE)
                if wide > width:
                    fault(f"is {wide} px wide on a screen of {width}")
                elif overrun > 1:
                    fault(f"overruns its column by {overrun} px on a screen of {width}")
    return found
