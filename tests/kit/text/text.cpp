#include "kit/text/text.hpp"

#include "kit/text/numbers.hpp"
#include "tests/support/catch.hpp"

using namespace lanefit::kit;

TEST_CASE("text is measured in columns, not bytes") {
  CHECK(measure_width("α·x²") == 4);
  CHECK(measure_width("価格") == 4);
  CHECK(measure_width("x\u0304") == 1);
  CHECK(pad_left("α", 3) == "  α");
  CHECK(pad_right("long", 2) == "long");
}

TEST_CASE("printable text has no control characters or broken UTF-8") {
  CHECK(make_printable("a\x1b[2J\tb\n") == "a [2J b ");
  CHECK(make_printable("\u009b1m") == " 1m");
  CHECK(make_printable("caf\xE9") == "caf\uFFFD");
  CHECK(make_printable("\xC0\x80") == "\uFFFD\uFFFD");  // overlong
  CHECK(make_printable("\xED\xA0\x80") ==
        "\uFFFD\uFFFD\uFFFD");  // a surrogate
  CHECK(make_printable("価格 σ") == "価格 σ");
}

TEST_CASE("text is truncated and wrapped between characters") {
  CHECK(truncate_text("αβγδε", 5) == "αβγδε");
  CHECK(truncate_text("αβγδεζ", 5) == "αβ...");
  CHECK(truncate_text("価格価格", 6) == "価...");
  CHECK(truncate_text("abc", 0).empty());
  CHECK(wrap_words("one two three four five", 9, 2) ==
        std::vector<std::string>{"one two", "three ..."});
}

TEST_CASE("symbols are transliterated to ASCII") {
  CHECK(to_ascii("α·x¹⁰ − wⱼ") == "alpha*x^10 - w_j");
  CHECK(to_ascii("価") == "?");
}

TEST_CASE("case folding ignores case and Unicode normalization") {
  CHECK(fold_case("GRÖSSE") == fold_case("größe"));
  CHECK(fold_case("Ame\u0301lie") == fold_case("amélie"));
  CHECK(fold_case("ΤΙΜΗΣ") == fold_case("τιμης"));
  CHECK(fold_case("amelie") != fold_case("amélie"));
  CHECK(fold_case("Caf\xE9") == "Caf\xE9");
  CHECK(fold_case("").empty());
}

TEST_CASE("lines end at line feeds, and the last needs none") {
  CHECK(split_lines("a\n\nb") == std::vector<std::string>{"a", "", "b"});
  CHECK(split_lines("a\n") == std::vector<std::string>{"a"});
  CHECK(split_lines("").empty());
}

TEST_CASE("integers are grouped in thousands") {
  CHECK(format_integer(-1234567.4) == "-1,234,567");
  CHECK(format_integer(999.5) == "1,000");
  CHECK(format_count(1, "row") == "1 row");
  CHECK(format_count(2930, "row") == "2,930 rows");
}
