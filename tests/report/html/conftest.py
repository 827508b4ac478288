"""Real browsers, which open only local files."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.firefox import firefox_tab

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
_PROGRAMS = {"chromium": ("chromium", "chromium-browser", "google-chrome"), "firefox": ("firefox-esr", "firefox")}


@pytest.fixture(scope="module")
def engine():
    return "chromium"


@pytest.fixture(scope="module")
def tab(engine, tmp_path_factory):
    """One for a whole module, since opening it costs more than most tests do."""
    if (path := next(filter(None, map(shutil.which, _PROGRAMS[engine])), None)) is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no {engine} on PATH")
    if engine == "firefox":
        with firefox_tab(path, tmp_path_factory.mktemp("profile")) as tab:
            yield tab
    else:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=path, args=QUIET)
            yield browser.new_page(reduced_motion="reduce", offline=True)


@pytest.fixture
def show(tab, tmp_path):
    """Opens a page from a file. Every test fails if its page logs anything or asks for anything else."""
    file, trouble = tmp_path / "report.html", []
    listeners = {
        "console": lambda message: trouble.append(message.text),
        "pageerror": lambda error: trouble.append(error),
        "request": lambda request: request.url == file.as_uri() or trouble.append(request.url),
    }

    def show(html, width=1280, height=1100, page=tab):
        file.write_text(html, encoding="utf-8")
        page.set_viewport_size({"width": width, "height": height})
        page.goto(file.as_uri())
        return page

    for event, listener in listeners.items():
        tab.on(event, listener)
    yield show
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert trouble == []
