"""Tests of the book's files.

Usage: book_test.py BOOK RealLessons
       book_test.py PATH/TO/lanefit-book StubLessons
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from pages import Element, Page, find_errors, read_pages

SUBJECT = Path(sys.argv.pop(1)).resolve()
SOURCE = Path(__file__).resolve().parents[3]
CATALOGUE = (SOURCE / "kit/page/catalogue.hpp").read_text("utf-8")
LESSONS = re.findall(r'"(\d\d_\w+)"', CATALOGUE)
PANDOC_WITHOUT_SOURCE_PAGES = f"""#!/bin/sh
case $* in *"part:The library"*) ;; *) exec "{shutil.which("pandoc")}" "$@" ;; esac
for option; do case $option in --output=*) : >"${{option#*=}}" ;; esac; done
"""


def run_command(
    *command: str | Path, cwd: Path, **environment: str
) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        cwd=cwd,
        env={**os.environ, **environment},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


class RealLessons(unittest.TestCase):
    book: Path
    pages: dict[str, Page]

    @classmethod
    def setUpClass(cls) -> None:
        cls.book = SUBJECT
        cls.pages = read_pages(cls.book)

    def test_links_figures_and_formulas_are_valid(self) -> None:
        self.assertEqual(list(find_errors(self.book, self.pages)), [])
        for tag in ["math", "img", "table"]:
            self.assertTrue(
                any(page.root.find_all(tag) for page in self.pages.values())
            )

    def test_navigation_links_follow_the_contents(self) -> None:
        contents = self.pages["index.html"].root.find_all("entry")
        order = ["index.html"] + [link.attributes["href"] for link in contents]
        self.assertCountEqual(order, self.pages)
        self.assertEqual(order[1 : len(LESSONS) + 1], [f"{n}.html" for n in LESSONS])
        for relation, expected in (
            ("next", [*order[1:], None]),
            ("prev", [None, *order]),
        ):
            found = [self.pages[name].get_neighbor(relation) for name in order]
            self.assertEqual(found, expected[: len(order)])

    def test_lessons_have_highlighted_code_and_collapsed_answers(self) -> None:
        for name in LESSONS:
            with self.subTest(name):
                page = self.pages[f"{name}.html"].root
                self.assertIn(f"Lesson {name[:2]}", page.find_all("h1")[0].text)
                self.assertTrue(page.find_all("listing")[0].find_all("op"))
                self.assertTrue(page.find_all("details"))
                self.assertFalse(any(d.attributes for d in page.find_all("details")))

    def test_lesson_references_are_links(self) -> None:
        mentions = [
            (link.text, link.attributes["href"][:2])
            for name in LESSONS
            for link in self.pages[f"{name}.html"].root.find_all("a")
            if link.text.isdigit()
        ]
        self.assertTrue(mentions)
        self.assertEqual([pair for pair in mentions if pair[0] != pair[1]], [])

    def test_excerpts_link_to_their_first_line(self) -> None:
        excerpts = [
            listing
            for name in LESSONS
            for listing in self.pages[f"{name}.html"].root.find_all("listing")
        ]
        self.assertTrue(excerpts)
        for listing in excerpts:
            caption = listing.find_all("p")[0]
            file, anchor = caption.find_all("a")[0].attributes["href"].split("#")
            first_line = listing.find_all("pre")[0].text.splitlines()[0].strip()
            self.assertEqual(self.pages[file].ids[anchor].text.strip(), first_line)

    def test_kernel_pages_follow_readme_order(self) -> None:
        readme = (SOURCE / "kernels/README.md").read_text("utf-8")
        linked = re.findall(r"\]\((\w+)/(\w+)[-.]", readme)
        contents = self.pages["index.html"].root.find_all("entry")
        pages = [link.attributes["href"] for link in contents]
        indices = [
            pages.index(f"{directory}-{stem}.html") for directory, stem in linked
        ]
        self.assertGreater(len(indices), 40)
        self.assertEqual(indices, sorted(indices))

    def test_kernels_are_listed_in_full_with_correct_line_numbers(self) -> None:
        ids = {id: e for page in self.pages.values() for id, e in page.ids.items()}
        for file in (SOURCE / "kernels").rglob("*.[ch]pp"):
            anchor = re.sub("[/.]", "-", str(file.relative_to(SOURCE / "kernels")))
            for number, line in enumerate(file.read_text("utf-8").splitlines(), 1):
                if re.fullmatch(r" *// \[\S+\]", line):
                    self.assertNotIn(f"{anchor}-{number}", ids.keys())
                elif line and not line.startswith("//"):
                    self.assertEqual(ids[f"{anchor}-{number}"].text, line + "\n")

    def resolve_link(self, link: Element) -> Element:
        file, anchor = link.attributes["href"].split("#")
        return self.pages[file].ids[anchor]

    def test_names_and_includes_link_to_their_definitions(self) -> None:
        targets: dict[tuple[str, str], set[str]] = {}
        for name, page in self.pages.items():
            for line in page.root.find_all("line"):
                for link in line.find_all("a"):
                    file = link.attributes["href"].split("#")[0]
                    targets.setdefault((name, link.text), set()).add(file)
                    if not line.text.startswith("#include"):
                        defined = self.resolve_link(link).find_all("dfn")
                        self.assertEqual([d.text for d in defined], [link.text])
        for page, name, expected_page in [
            ("simd-cost", "dot_product", "simd-vectors"),
            ("simd-cost", "MatrixView", "runtime-matrix"),
            ("simd-cost", "simd/vectors-inl.hpp", "simd-vectors"),
            ("plain-model", "dot", "plain-vectors"),  # and not the fast one
        ]:
            self.assertEqual(targets[f"{page}.html", name], {f"{expected_page}.html"})

    def test_calls_to_kernel_helpers_are_links(self) -> None:
        listing = self.pages["simd-vectors.html"].ids["simd-vectors-inl-hpp"]
        helpers = "|".join(name.text for name in listing.find_all("dfn"))
        call_count = 0
        for page in self.pages.values():
            for listing in page.root.find_all("file"):
                if not re.match("(ladder|simd)-.*cpp", listing.attributes["id"]):
                    continue
                for line in listing.find_all("line"):
                    code = line.text.partition("//")[0]
                    for name in re.findall(rf"[ (]({helpers})\(", code):
                        call_count += 1
                        marked = line.find_all("a") + line.find_all("dfn")
                        self.assertIn(name, [element.text for element in marked])
        self.assertGreater(call_count, 10)

    def test_a_dispatched_name_links_to_its_kernel(self) -> None:
        dispatch_count = 0
        for page in self.pages.values():
            for listing in page.root.find_all("file"):
                lines = listing.find_all("line")
                for index, line in enumerate(lines):
                    if match := re.match(r"HWY_EXPORT\((\w+)\)", line.text):
                        dispatch_count += 1
                        (link,) = line.find_all("a")
                        self.assertEqual(link.text, match[1])
                        # The kernel precedes the export, and the stub follows it.
                        self.assertIn(self.resolve_link(link), lines[:index])
        self.assertGreater(dispatch_count, 20)

    def test_the_glossary_has_terms_and_not_emphasis(self) -> None:
        glossary = self.pages["glossary.html"].root
        terms = {heading.text.lower() for heading in glossary.find_all("h3")}
        self.assertLessEqual({"learning rate", "z-score", "lane", "ulp"}, terms)
        self.assertFalse({"guess first:", "time", "deleted the loop"} & terms)
        self.assertIn("z-score", self.pages["index.html"].prose)

    def test_an_exercise_shows_its_task_and_file_but_no_code(self) -> None:
        for name in LESSONS:
            self.assertNotIn("Exercises:", self.pages[f"{name}.html"].prose)
        box = self.pages["06_cost.html"].root.find_all("exercise")[0].text
        # The reader may have changed the file, and even removed its task.
        file = (SOURCE / "lessons/exercises/02_cost.cpp").read_text("utf-8")
        task = re.findall(r"\A// ([A-Za-z ]*[a-z])", file)
        for part in [*task, "lessons/exercises/02_cost.cpp", "./learn check cost"]:
            self.assertIn(part, box)
        self.assertNotIn("#include", box)

    def test_alt_text_contains_the_figure_values(self) -> None:
        figure = self.pages["01_notation.html"].root.find_all("img")[0]
        self.assertRegex(figure.attributes["alt"], r"size[^;]*150")

    def test_a_symbol_in_a_sentence_has_its_subscript(self) -> None:
        subscripts = [
            s.text for p in self.pages.values() for s in p.root.find_all("sub")
        ]
        self.assertLessEqual({"max", "min"}, set(subscripts))


class StubLessons(unittest.TestCase):
    """An installed copy of the program, beside lessons that are scripts."""

    def setUp(self) -> None:
        self.root = Path(tempfile.mkdtemp()).resolve()
        self.addCleanup(shutil.rmtree, self.root)
        self.book = self.root / "lanefit-book"
        for directory in ["programs", "lessons", "lanefit-book"]:
            (self.root / directory).mkdir()
        # Source pages take most of pandoc's time, and RealLessons checks them.
        pandoc = self.root / "programs/pandoc"
        pandoc.write_text(PANDOC_WITHOUT_SOURCE_PAGES)
        pandoc.chmod(0o755)
        self.path = f"{pandoc.parent}:{os.environ['PATH']}"
        self.program = shutil.copy(SUBJECT, self.root / "programs")
        for name in LESSONS:
            self.write_stub_lesson(name)

    def write_stub_lesson(
        self, name: str, text: str = "Text.", epilogue: str = ""
    ) -> None:
        script = self.root / "lessons" / name
        script.write_text(
            f"#!/bin/sh\ncd \"$2\"\ncat >{name}.md <<'END'\n# Title\n\n{text}\nEND\n"
            + epilogue
        )
        script.chmod(0o755)

    def run_expecting_error(self, *options: str | Path, **environment: str) -> str:
        result = run_command(self.program, *options, cwd=self.root, **environment)
        self.assertEqual(result.returncode, 2)
        self.assertNotIn("Running", result.stderr)
        return result.stderr

    def test_preconditions_are_checked_before_lessons_run(self) -> None:
        self.assertIn("needs pandoc", self.run_expecting_error(PATH=str(self.root)))
        (self.root / "pandoc").symlink_to(shutil.which("pandoc") or "")
        other_ctags = self.root / "ctags"
        other_ctags.write_text("#!/bin/sh\necho 'ctags (GNU Emacs 28.2)'\n")
        other_ctags.chmod(0o755)
        self.assertIn(
            "needs Universal Ctags", self.run_expecting_error(PATH=str(self.root))
        )
        self.assertIn("MMX", self.run_expecting_error("--simd", "MMX"))
        self.assertIn(
            "cannot write", self.run_expecting_error("--output", self.program)
        )
        unrelated_file = self.book / "index.html"
        unrelated_file.write_text("unrelated")
        self.assertIn(str(unrelated_file), self.run_expecting_error())
        self.assertEqual(list(self.book.iterdir()), [unrelated_file])
        self.assertEqual(unrelated_file.read_text(), "unrelated")

    def test_failures_are_reported_and_a_rerun_replaces_them(self) -> None:
        (self.root / "lessons" / LESSONS[0]).unlink()
        self.write_stub_lesson(LESSONS[1], epilogue="exit 1")
        self.write_stub_lesson(LESSONS[2], epilogue="echo '<script> ~~~' >&2; exit 2")
        self.write_stub_lesson(LESSONS[3], r"$$\nonsense{x}$$")
        self.write_stub_lesson(
            LESSONS[4], "[a](index.html#nowhere) ![b](https://b.invalid/)"
        )
        self.write_stub_lesson(
            LESSONS[5], "![malformed](malformed.svg)", "echo '<svg>' >malformed.svg"
        )
        result = run_command(self.program, cwd=self.root, PATH=self.path)
        self.assertEqual(result.returncode, 1)
        self.assertIn(f"{LESSONS[0]} could not be started", result.stderr)
        self.assertIn(f"{LESSONS[1]} failed a check", result.stderr)
        self.assertIn(f"{LESSONS[2]} stopped with status 2:\n<script>", result.stderr)
        pages = read_pages(self.book)
        self.assertIn("<script> ~~~", pages[f"{LESSONS[2]}.html"].root.text)
        # This also shows that the checks on the real book can fail.
        self.assertCountEqual(
            find_errors(self.book, pages),
            [
                f"{LESSONS[3]}.html: a formula is not MathML",
                f"{LESSONS[3]}.html: raw markup $$",
                f"{LESSONS[4]}.html: no anchor index.html#nowhere",
                f"{LESSONS[4]}.html: https://b.invalid/ is not in the book",
                "malformed.svg: is not well-formed XML",
            ],
        )

        for name in LESSONS:
            self.write_stub_lesson(name)
        (self.book / "unrelated.svg").write_text("<svg/>")
        self.assertNotIn("benchmarks.html", pages)
        report = self.root / "lanefit-report"
        report.mkdir()
        (report / "report.md").write_text("## dot\n\n![Times](report-1.svg)\n")
        for chart in ["report-1.svg", "report-2.svg"]:
            (report / chart).write_text("<svg/>")
        result = run_command(
            self.program,
            "--source",
            "https://a.invalid/x",
            cwd=self.root,
            PATH=self.path,
        )
        self.assertEqual(result.returncode, 0)
        self.assertCountEqual(
            find_errors(self.book, read_pages(self.book)),
            [
                "index.html: https://a.invalid/x is not in the book",
                "unrelated.svg: no page uses it",
            ],
        )
        self.assertIn(str(self.book / "index.html"), result.stdout)
        figures = [file.name for file in self.book.glob("*.svg")]
        self.assertCountEqual(figures, ["unrelated.svg", "report-1.svg"])


if __name__ == "__main__":
    unittest.main()
