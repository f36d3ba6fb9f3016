"""Opens a finished book from disk in headless Chromium.

A test file derives its cases from BrowserTest and ends by calling main().
Its first argument is the book's directory.
"""

import os
import shutil
import sys
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

SKIPPED = 77  # what CTest is told to report as skipped


def skip_or_fail(missing: str) -> None:
    print(f"The browser tests need {missing}.")
    sys.exit(1 if os.environ.get("LANEFIT_REQUIRE_BROWSER") else SKIPPED)


try:
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service
    from selenium.webdriver.remote.webelement import WebElement
    from selenium.webdriver.support.wait import WebDriverWait
except ImportError:
    skip_or_fail("Python's selenium")

CHROMIUM = shutil.which("chromium")
DRIVER = shutil.which("chromedriver")
if not (CHROMIUM and DRIVER and shutil.which("pdftotext")):
    skip_or_fail("chromium, chromedriver and pdftotext on the PATH")

DESKTOP = 1280
PHONE = 390


def start_chromium(*extra_flags: str) -> webdriver.Chrome:
    options = webdriver.ChromeOptions()
    options.binary_location = CHROMIUM
    for flag in [
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-dev-shm-usage",  # a container's /dev/shm is tiny
        "--host-resolver-rules=MAP * ~NOTFOUND",  # the book needs no network
        *extra_flags,
    ]:
        options.add_argument(flag)
    if os.geteuid() == 0:  # Chromium's sandbox refuses to start as root
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(service=Service(DRIVER), options=options)


class BrowserTest(unittest.TestCase):
    """Also fails a test during which a script throws or a file is missing."""

    book: Path
    browser: webdriver.Chrome

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = start_chromium()
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.get_log("browser"), [])

    def open_page(
        self, page: str, width: int = DESKTOP, dark: bool = False, scripts: bool = True
    ) -> None:
        emulate = self.browser.execute_cdp_cmd
        emulate(
            "Emulation.setDeviceMetricsOverride",
            {"width": width, "height": 844, "deviceScaleFactor": 1, "mobile": False},
        )
        emulate("Emulation.setScrollbarsHidden", {"hidden": True})
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        emulate("Emulation.setEmulatedMedia", {"features": [scheme]})
        emulate("Emulation.setScriptExecutionDisabled", {"value": not scripts})
        self.browser.get(f"{self.book.as_uri()}/{page}")

    def find_element(self, selector: str) -> WebElement:
        return self.browser.find_element("css selector", selector)

    def find_elements(self, selector: str) -> list[WebElement]:
        return self.browser.find_elements("css selector", selector)

    def wait_until(self, condition: Callable[[], Any], timeout: float = 60) -> Any:
        """Returns the first true value of `condition`."""
        wait = WebDriverWait(self.browser, timeout, poll_frequency=0.05)
        return wait.until(lambda _: condition())


def main() -> None:
    BrowserTest.book = Path(sys.argv.pop(1)).resolve()
    unittest.main()
