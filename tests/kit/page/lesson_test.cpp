#include "kit/page/lesson.hpp"

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "kit/program/process.hpp"
#include "tests/support/catch.hpp"

using namespace lanefit::kit;

namespace {

struct BookPage {
  int status = 0;
  std::string markdown;
  std::string html;  // as pandoc reads it
  bool has_figure = false;
};

BookPage render_book_page(const std::function<void(Lesson&)>& body) {
  const auto directory = std::filesystem::temp_directory_path() /
                         ("lanefit-page-" + std::to_string(getpid()));
  std::string program = "lesson";
  std::string option = "--markdown=" + directory.string();
  char* argv[] = {program.data(), option.data()};
  Lesson lesson(1);
  BookPage result{.status = lesson.run(2, argv, [&] { body(lesson); })};

  const std::string file = directory / "01_notation.md";
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  result.markdown = text.str();
  result.html = run_process({"pandoc", "-f", "gfm+tex_math_dollars",
                             "--mathml", "--wrap=none", file},
                            {.out = Stream::capture, .err = Stream::discard})
                    .output;
  result.has_figure = exists(directory / "01_notation-1.svg");
  remove_all(directory);
  return result;
}

}  // namespace

TEST_CASE("a failed check gives status 1, unless it does not apply") {
  const BookPage failed =
      render_book_page([](Lesson& l) { l.check("J", 2.5, "3"); });
  CHECK(failed.status == 1);
  CHECK_THAT(failed.markdown, ContainsSubstring("2.5, but it should be 3"));
  CHECK(render_book_page([](Lesson& l) {
          l.check_that("so", false);
        }).status == 1);

  const BookPage skipped =
      render_book_page([](Lesson& l) { l.check("J", 2.5, "3", false); });
  CHECK(skipped.status == 0);
  CHECK_THAT(skipped.markdown, ContainsSubstring("skipped"));
}

TEST_CASE("a document pads short table rows") {
  const BookPage book = render_book_page([](Document& document) {
    document.table({{"h"}, {{"a", "b"}, {"c"}}});
  });
  CHECK_THAT(book.markdown, ContainsSubstring("| h |  |\n"));
  CHECK_THAT(book.markdown, ContainsSubstring("| c |  |\n"));
}

TEST_CASE("an unknown region gives status 2") {
  CHECK(render_book_page([](Lesson& l) { l.show("nowhere"); }).status == 2);
}

TEST_CASE(
    "a page of the book has maths, code, figures and collapsed answers") {
  const BookPage book = render_book_page([](Lesson& lesson) {
    lesson.formula("α", R"(\alpha)");
    lesson.show("dot-loop");
    lesson.figure(BarChart{.title = "Bars", .bars = {{"one", 1}}});
    lesson.questions({{"Which?", {"This", "That"}, 'b', "Because."}});
  });
  CHECK(book.has_figure);
  for (const char* part : {"<math", "sourceCode cpp", "01_notation-1.svg",
                           "<p>(b) Because.</p>\n</details>"}) {
    CHECK_THAT(book.html, ContainsSubstring(part));
  }
}

TEST_CASE("a user's text stays text in the book") {
  const BookPage book = render_book_page([](Lesson& lesson) {
    for (const char* name :
         {"<script>x</script>", "[a](b) ![a](b)", "$x$ **y** _z_ ~~w~~",
          "``` `x` | y", "- item", "1. item", "\n\n## title", "a\\",
          "www.example.com http://example.com a@example.com :smile:"}) {
      lesson.say("{}", escape_markup(name));
      lesson.table(
          {{"h"},
           {{"`" + escape_markup(name) + "`"}, {escape_markup(name)}}});
      lesson.preformatted(std::string("```\n") + name);
    }
  });
  CHECK_THAT(book.html, ContainsSubstring("<p>$x$ **y** _z_ ~~w~~</p>"));
  CHECK_THAT(book.html, ContainsSubstring("<code>``` `x` | y</code>"));
  for (const char* tag :
       {"<script", "<a href=\"b", "<a href=\"http", "mailto", "<img", "<math",
        "<em", "<li", "<h2", "emoji"}) {
    CHECK_THAT(book.html, !ContainsSubstring(tag));
  }
}

TEST_CASE("a child gets its arguments verbatim, with no shell") {
  const ProcessOptions capture{.out = Stream::capture,
                               .environment = {"HOME=elsewhere"}};
  CHECK(run_process({"echo", "$HOME; *"}, capture).output == "$HOME; *\n");
  CHECK(run_process({"printenv", "HOME"}, capture).output == "elsewhere\n");
  CHECK(run_process({"false"}).status == 1);
  CHECK(run_process({"/no/such/program"}).status == spawn_failure_status);
}
