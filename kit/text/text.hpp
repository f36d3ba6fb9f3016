// UTF-8 text, measured in the columns that a terminal gives it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace lanefit::kit {

// Removes the first character from `text`, which must not be empty, and
// returns it. A malformed byte is returned as U+FFFD.
char32_t pop_code_point(std::string_view& text);

std::string to_utf8(char32_t c);

// `text` as UTF-8, with U+FFFD for each invalid byte.
std::string sanitize_utf8(std::string_view text);

// Case folding and NFC normalization: equal for strings that differ only in
// case or in how an accent is encoded. Malformed text is returned unchanged.
std::string fold_case(std::string_view text);

// Without their line ends.
std::vector<std::string> split_lines(std::string_view text);

// Combining marks take no column, and East Asian characters take two.
std::size_t measure_width(std::string_view text);

// One line that is safe to print: control characters become spaces, and
// malformed bytes U+FFFD.
std::string make_printable(std::string_view text);

// At most `width` columns of `text`, ending in "..." if truncated.
std::string truncate_text(std::string_view text, std::size_t width);

// Breaks at spaces into lines of at most `width` columns, and truncates what
// does not fit in `max_lines`.
std::vector<std::string> wrap_words(std::string_view text, std::size_t width,
                                    std::size_t max_lines);

// Adds spaces on that side, up to `width` columns.
std::string pad_left(std::string_view text, std::size_t width);
std::string pad_right(std::string_view text, std::size_t width);

std::string repeat_text(std::string_view text, std::size_t count);

// Transliterates the course's symbols: α as alpha, x² as x^2, wⱼ as w_j.
// Any other character beyond ASCII becomes '?'.
std::string to_ascii(std::string_view text);

}  // namespace lanefit::kit
