#include <cstdio>
#include <functional>
#include <random>

#include "kit/page/markup.hpp"
#include "kit/page/pager.hpp"
#include "kit/page/renderer.hpp"
#include "kit/text/text.hpp"
#include "tests/support/catch.hpp"

using namespace lanefit::kit;
using page::Renderer;

namespace {

std::string render_to_string(const TextOptions& style,
                             const std::function<void(Renderer&)>& write) {
  char* buffer = nullptr;
  std::size_t size = 0;
  std::FILE* file = open_memstream(&buffer, &size);
  write(*page::make_terminal_renderer(style,
                                      std::make_shared<page::Pager>(file)));
  std::fclose(file);
  std::string text(buffer + 1, size - 1);  // without the blank line above
  std::free(buffer);
  return text;
}

}  // namespace

TEST_CASE("prose wraps between words and keeps an equation whole") {
  CHECK(render_to_string({.width = 30}, [](Renderer& out) {
          out.write_paragraph(
              "Take w* and **b*** then try α = 0.1 in `f(x)`.");
        }) == "Take w* and b* then try\nα = 0.1 in `f(x)`.\n");
}

TEST_CASE("color is reset on every line") {
  CHECK(
      render_to_string({.width = 30, .color = true}, [](Renderer& out) {
        out.write_paragraph("**" + repeat_text("a", 29) + " b**");
      }) == "\x1b[1m" + repeat_text("a", 29) + "\x1b[0m\n\x1b[1mb\x1b[0m\n");
}

TEST_CASE("columns line up by display width, with numbers to the right") {
  CHECK(render_to_string({},
                         [](Renderer& out) {
                           out.write_table(
                               {{"name", "n"},
                                {{"y\u0302", "5"}, {"価格", "-10"}}});
                         }) ==
        "  name    n\n"
        "  ────  ───\n"
        "  y\u0302       5\n"
        "  価格  -10\n");
}

TEST_CASE("a table too wide to wrap becomes a list and loses nothing") {
  Table table{.rows = {{}}};
  for (int j = 0; j < 12; ++j) {
    table.header.push_back("c" + std::to_string(j));
    table.rows[0].push_back("1234567" + std::to_string(j));
  }
  CHECK_THAT(
      render_to_string({}, [&](Renderer& out) { out.write_table(table); }),
      ContainsSubstring("c11: 123456711\n"));
}

TEST_CASE("listings are side by side only if they fit") {
  const page::Listing listing{"a.cpp", {repeat_text("x", 30)}};
  const auto measure_height = [&](int width) {
    const auto write_both = [&](Renderer& out) {
      out.write_listings({listing, listing});
    };
    return page::split_printable_lines(
               render_to_string({.width = width}, write_both))
        .size();
  };
  CHECK(measure_height(66) == 2);
  CHECK(measure_height(65) == 5);
}

TEST_CASE("any text fits the width and carries no control character") {
  const std::vector<std::string> pieces{
      "word", " ",  " ",   "α",       "価",       "\u0302", "`",
      "**",   "\\", "123", "\x1b[2J", "\xc2\x9b", "\xff",   "\n"};
  std::mt19937 engine(1);
  const auto make_random_text = [&] {
    std::string result;
    for (auto count = engine() % 40; count > 0; --count) {
      result += pieces[engine() % pieces.size()];
    }
    return result;
  };
  for (int trial = 0; trial < 100; ++trial) {
    const TextOptions style{.width = 30 + trial / 2, .ascii = trial % 2 == 0};
    const std::string screen = render_to_string(style, [&](Renderer& out) {
      out.write_heading(make_random_text());
      out.write_bullets({make_random_text()});
      out.write_preformatted(make_random_text());
      out.write_check(page::CheckOutcome::failed, make_random_text());
      out.write_table({{make_random_text(), make_random_text()},
                       {{make_random_text(), make_random_text()}}});
    });
    std::string clean;
    for (const std::string& line : page::split_printable_lines(screen)) {
      REQUIRE(measure_width(line) <= static_cast<std::size_t>(style.width));
      clean += (style.ascii ? to_ascii(line) : line) + "\n";
    }
    REQUIRE(clean == screen);

    const std::string name = "x" + make_random_text();
    REQUIRE(page::parse_markup(escape_markup(name)).at(0).text ==
            make_printable(name));
  }
}
