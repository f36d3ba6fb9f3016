"""Usage: live_test.py LIVE_BOOK LESSON_PROGRAM_DIRECTORY"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import unquote

from browser import PHONE, BrowserTest, main, start_chromium
from selenium.webdriver import Keys
from selenium.webdriver.remote.webelement import WebElement

PROGRAMS = Path(sys.argv.pop(2)).resolve()
SOURCES = Path(__file__).resolve().parents[3] / "lessons"
LIVE_LESSONS = sorted(
    source.stem
    for source in SOURCES.glob("*.cpp")
    if "lesson.live(" in source.read_text("utf-8")
)
BENCHMARK_PAGE = "04_need_for_speed.html"
COORDINATE = re.compile(r"(-?\d+(?:\.\d+)?)(?=[^<>]*>)")  # a number inside a tag


def render_native_figures(lesson: str, *options: str) -> list[list[str]]:
    """The SVGs of each of the lesson's live figures."""
    with tempfile.TemporaryDirectory() as directory:
        subprocess.run(
            [PROGRAMS / lesson, "--markdown", directory, *options], check=True
        )
        page = Path(directory, lesson + ".md").read_text("utf-8")
        return [
            [
                Path(directory, name).read_text("utf-8")
                for name in re.findall(r"\]\((\S+\.svg)\)", container)
            ]
            for container in re.findall(r'(?s)<div class="live".*?</div>', page)
        ]


def read_svgs(container: WebElement) -> list[str]:
    images = container.find_elements("css selector", "img")
    return [unquote(image.get_attribute("src").partition(",")[2]) for image in images]


def find_slider(container: WebElement) -> WebElement:
    return container.find_element("css selector", "input")


class Sliders(BrowserTest):
    def open_live_figures(self, lesson: str, **options: int) -> list[WebElement]:
        self.open_page(lesson + ".html", **options)
        containers = self.find_elements(".live")
        self.assertTrue(containers)
        self.wait_until(
            lambda: len(self.find_elements(".live input")) == len(containers)
        )
        self.browser.execute_script(
            "for (const fold of document.querySelectorAll('details')) fold.open = true"
        )
        return containers

    def press_keys(self, container: WebElement, keys: str) -> None:
        find_slider(container).send_keys(keys)
        self.wait_until(lambda: not container.get_attribute("aria-busy"))

    def assert_svgs_match(self, live: list[str], native: list[str]) -> None:
        """Without fused multiply-adds, a coordinate may round the other way."""
        self.assertEqual(len(live), len(native))
        for actual, expected in zip(live, native):
            a, b = COORDINATE.split(actual), COORDINATE.split(expected)
            self.assertEqual(a[::2], b[::2])
            for x, y in zip(a[1::2], b[1::2]):
                self.assertAlmostEqual(float(x), float(y), delta=0.11)

    def test_every_figure_starts_as_the_native_lesson_draws_it(self) -> None:
        self.assertGreaterEqual(len(LIVE_LESSONS), 7)
        for lesson in LIVE_LESSONS:
            with self.subTest(lesson):
                containers = self.open_live_figures(lesson)
                for container, native in zip(
                    containers, render_native_figures(lesson), strict=True
                ):
                    self.assert_svgs_match(read_svgs(container), native)

    def test_a_moved_slider_matches_the_native_figure(self) -> None:
        for lesson, keys, option, value in [
            ("06_cost", Keys.LEFT * 16, "--weight", "0.12"),
            ("10_scaling", Keys.HOME + Keys.RIGHT * 5, "--alpha", "3e-06"),
            ("13_polynomial", Keys.LEFT * 5, "--degree", "3"),
        ]:
            with self.subTest(lesson):
                container = self.open_live_figures(lesson)[0]
                before = read_svgs(container)
                self.press_keys(container, keys)
                self.assertIn(f" = {value}\n", container.text)
                self.assertNotEqual(read_svgs(container), before)
                self.assert_svgs_match(
                    read_svgs(container),
                    render_native_figures(lesson, option, value)[0],
                )

    def test_touch_input_moves_a_slider(self) -> None:
        container = self.open_live_figures("06_cost", width=PHONE)[0]
        edges = self.browser.execute_script(
            "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'});"
            "return arguments[0].getBoundingClientRect()",
            find_slider(container),
        )
        y = edges["top"] + edges["height"] / 2
        for kind, xs in [
            ("touchStart", [edges["right"] - 20]),
            ("touchMove", [edges["left"] + 60]),
            ("touchMove", [edges["left"]]),
            ("touchEnd", []),
        ]:
            self.browser.execute_cdp_cmd(
                "Input.dispatchTouchEvent",
                {"type": kind, "touchPoints": [{"x": x, "y": y} for x in xs]},
            )
        self.wait_until(lambda: "The guess w₁ = 0.03 costs" in container.text)
        self.assertEqual(self.find_element("html").get_property("scrollWidth"), PHONE)

    def test_every_slider_value_gives_finite_output(self) -> None:
        for lesson in LIVE_LESSONS:
            for container in self.open_live_figures(lesson):
                for snapshot in self.browser.execute_script(
                    """const {figure, start} = arguments[0].dataset;
                    return loadLanefit().then((module) =>
                      module.getSlider(+figure, +start).stops.map(({value}) =>
                        module.drawFigure(+figure, value)))""",
                    container,
                ):
                    sentence = "".join(run["text"] for run in snapshot["sentence"])
                    with self.subTest(lesson, sentence=sentence):
                        self.assertTrue(sentence and snapshot["figures"])
                        self.assertNotRegex(sentence, r"[\d,]{16}")
                        self.assertNotRegex(str(snapshot), r"\b(nan|inf)\b")

    def test_pages_are_small_and_complete_without_scripts(self) -> None:
        for page in [BENCHMARK_PAGE, *(lesson + ".html" for lesson in LIVE_LESSONS)]:
            with self.subTest(page):
                html = (self.book / page).read_text("utf-8")
                files = re.findall(r'(?:src|"stylesheet" href)="([^"]+)"', html)
                byte_count = sum((self.book / f).stat().st_size for f in [page, *files])
                self.assertLess(byte_count, 1_500_000)
                self.open_page(page, scripts=False)
                for container in self.find_elements(".live"):
                    image = container.find_element("css selector", "img")
                    self.assertGreater(image.get_property("naturalWidth"), 0)
                controls = self.find_elements(".live input, .benchmark button")
                self.assertFalse(any(each.is_displayed() for each in controls))


class Benchmark(BrowserTest):
    def run_benchmark(self, size: int) -> str:
        self.open_page(BENCHMARK_PAGE)
        self.find_element(f".benchmark button[value='{size}']").click()
        # A blocked page would respond only after the benchmark ended.
        self.assertTrue(self.find_element(".benchmark-running").is_displayed())
        self.wait_until(
            lambda: not self.find_element(".benchmark-running").is_displayed()
        )
        return self.find_element(".benchmark").text

    def test_all_implementations_match_numpy(self) -> None:
        self.assertIn("all three give 2501072.5817,", self.run_benchmark(10**7))
        chart = read_svgs(self.find_element(".benchmark"))[0]
        for implementation in ["JavaScript loop", "C++ loop", "C++ SIMD"]:
            self.assertIn(implementation, chart)
        self.assertIn("all three give 249825.0234,", self.run_benchmark(10**6))

    def test_low_memory_is_reported_and_the_smaller_size_runs(self) -> None:
        self.browser = start_chromium("--js-flags=--wasm-max-mem-pages=1024")  # 64 MB
        self.addCleanup(self.browser.quit)
        self.open_page(BENCHMARK_PAGE)
        self.find_element(f".benchmark button[value='{10**7}']").click()
        self.wait_until(self.find_element(".benchmark-failed").is_displayed)
        self.assertIn("all three give 249825.0234,", self.run_benchmark(10**6))
        self.browser.get_log("browser")  # discards the allocation error


if __name__ == "__main__":
    main()
