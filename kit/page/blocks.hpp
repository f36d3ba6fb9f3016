// The values that a Document or a Lesson takes.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lanefit::kit {

// Columns of numbers are aligned right and others left. In a table that is
// too wide the text wraps, and failing that each row becomes a short list.
struct Table {
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;
};

struct Question {
  std::string text;
  std::vector<std::string> choices;  // lettered a, b, c …
  char answer = 'a';
  std::string explanation;
};

struct Guess {
  std::optional<double> value;  // a number or an index; none if not given
  std::string unit;
  std::vector<std::string> choices;
};

// Makes any text safe for prose, cells and labels: it is shown verbatim,
// never as markup. Figures and preformatted text have no markup and need no
// escaping. Control characters are replaced everywhere.
std::string escape_markup(std::string_view text);

}  // namespace lanefit::kit
