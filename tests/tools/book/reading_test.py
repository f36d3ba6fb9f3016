"""Usage: reading_test.py BOOK"""

import base64
import subprocess

from browser import PHONE, BrowserTest, main

# What must hold for each guess: only the answer controls are between it and a
# closed <details>, which is followed by another guess or a heading.
GUESSES = """
return [...document.querySelectorAll("blockquote")]
  .filter((quote) => quote.textContent.trim().startsWith("Guess first"))
  .map(({parentElement: quiz}) => [
    [...quiz.children].slice(1, -1).every((e) => e.matches(".choices, form, .verdict")),
    quiz.lastElementChild.matches("details:not([open])"),
    quiz.nextElementSibling.matches("h2, .quiz"),
    quiz.querySelector("button") !== null,
  ]);
"""


class Reading(BrowserTest):
    def list_lesson_pages(self) -> list[str]:
        pages = sorted(page.name for page in self.book.glob("[0-9][0-9]_*.html"))
        self.assertTrue(pages)
        return pages

    def test_lessons_fit_a_phone_and_collapse_all_results(self) -> None:
        guesses = []
        for page in self.list_lesson_pages():
            with self.subTest(page):
                self.open_page(page, width=PHONE)
                guesses += self.browser.execute_script(GUESSES)
                overflows = self.browser.execute_script("""
                    for (const d of document.querySelectorAll("details")) d.open = true;
                    return [...document.querySelectorAll("html, .excerpt")]
                      .filter((box) => box.scrollWidth > box.clientWidth).length""")
                self.assertEqual(overflows, 0)
        self.assertGreater(len(guesses), 10)
        self.assertEqual(guesses, [[True] * 4] * len(guesses))

    def test_search_finds_a_definition_first(self) -> None:
        for query, lesson in ("learning rate", "08_"), ("Z-Score", "10_"):
            self.open_page("search.html")
            self.find_element("input").send_keys(query)
            self.find_element(".results a").click()
            self.assertIn(f"/{lesson}", self.browser.current_url)
            self.assertEqual(self.find_element(":target").text, query.lower())

    def test_search_finds_a_function_and_reports_no_matches(self) -> None:
        self.open_page("search.html?q=dot_product")
        self.find_element(".results a").click()
        self.assertEqual(self.find_element(":target dfn").text, "dot_product")
        self.open_page("search.html?q=<b>zzz")
        self.assertEqual(self.find_element("[role=status]").text, "Found in 0 places.")

    def test_a_question_reports_whether_the_choice_is_correct(self) -> None:
        for choice, verdict in (2, "Right."), (0, "No, the answer is c."):
            self.open_page("01_notation.html")
            self.assertNotIn("The superscript is", self.find_element(".quiz").text)
            self.find_elements(".quiz button")[choice].click()
            self.assertEqual(self.find_element(".verdict").text, verdict)
            self.assertIn("The superscript is", self.find_element(".quiz").text)

    def test_a_guess_is_graded_and_then_shows_its_results(self) -> None:
        self.open_page("18_precision.html")  # the float loop keeps 1.93 digits
        self.assertNotIn("the float loop, 1.2% off", self.find_element("main").text)
        for guess, verdict in ("7", "Too high"), ("1", "Too low"), ("2", "Right"):
            self.find_element(".quiz input").clear()
            self.find_element(".quiz input").send_keys(guess + "\n")
            self.assertIn(verdict, self.find_element(".verdict").text)
        self.assertIn("the float loop, 1.2% off", self.find_element("main").text)

    def test_a_guess_among_choices_agrees_with_what_was_measured(self) -> None:
        self.open_page("19_at_scale.html")
        shown = "return document.querySelector('.quiz table').checkVisibility()"
        self.assertFalse(self.browser.execute_script(shown))
        self.find_element(".quiz button").click()
        self.assertTrue(self.browser.execute_script(shown))
        result = self.find_element(".quiz details blockquote").text
        self.assertEqual(result, "Measured: " + self.find_element("button.right").text)

    def test_without_scripts_details_still_open(self) -> None:
        self.open_page("01_notation.html", scripts=False)
        self.assertEqual(self.find_elements("button"), [])
        self.find_element("summary").click()
        self.assertIn("The superscript is", self.find_element(".quiz").text)

    def test_a_printed_page_has_its_answers_and_no_navigation(self) -> None:
        for scripts in True, False:
            self.open_page("06_cost.html", scripts=scripts)
            collapsed = self.find_elements("details p")[-1].get_property("textContent")
            pdf = base64.b64decode(self.browser.print_page())
            text = subprocess.check_output(["pdftotext", "-", "-"], input=pdf).decode()
            words = " ".join(text.split())
            self.assertIn(collapsed[:30], words)
            self.assertIn("- y[i];", words)
            self.assertNotRegex(words, "Contents|Previous")

    def test_the_header_stays_in_view(self) -> None:
        self.open_page("08_gradient_descent.html#questions", width=PHONE)
        top = "return document.querySelector('header').getBoundingClientRect().top"
        self.assertGreater(self.browser.execute_script("return scrollY"), 1000)
        self.assertEqual(self.browser.execute_script(top), 0)
        self.assertRegex(
            self.find_element("header").text, r"08 Gradient descent\s+Contents"
        )


if __name__ == "__main__":
    main()
