// Searching text, and writing it as Markdown.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace lanefit::book {

// A regular expression's match, then its groups, as views of the input.
using Match = std::vector<std::string_view>;

std::vector<Match> find_matches(std::string_view text, const char* pattern);

std::string replace_matches(
    std::string_view text, const char* pattern,
    const std::function<std::string(const Match&)>& format_replacement);

// Escapes all punctuation in `text`, except `code` between backticks.
std::string escape_markdown(std::string_view text);

// `attributes` are pandoc's, such as "#name .cpp".
std::string format_code_block(std::string_view code,
                              std::string_view attributes = ".text");

// Converts `//` lines to paragraphs. Indented lines are a formula or a
// diagram, and become a code block.
std::string format_comment(std::string_view comment);

}  // namespace lanefit::book
