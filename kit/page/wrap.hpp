// Breaking text into the lines of a terminal.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "kit/plot/paint.hpp"

namespace lanefit::kit::page {

struct Line {
  std::string text;       // with its color codes
  std::size_t width = 0;  // in columns, excluding those codes
};

// A column of lines: a table cell, a listing or a figure.
struct Panel {
  std::vector<Line> lines;
  std::size_t width = 0;
  bool align_right = false;
};
inline constexpr std::size_t panel_gap = 2;

// The panels side by side, each padded to its width plus panel_gap.
std::vector<std::string> join_panels(const std::vector<Panel>& panels);

// ANSI Select Graphic Rendition codes.
namespace sgr {
inline constexpr std::string_view bold = "1";
inline constexpr std::string_view faint = "2";
inline constexpr std::string_view red = "1;31";
inline constexpr std::string_view green = "32";
inline constexpr std::string_view cyan = "36";
}  // namespace sgr

// The color is reset after `text`, so none persists after an interruption.
std::string apply_color(std::string_view text, std::string_view code,
                        const TextOptions& style);

std::size_t measure_visible_width(std::string_view text);

// `text` itself, or its ASCII transliteration if `style.ascii` is set.
std::string apply_charset(std::string_view text, const TextOptions& style);

// For rules and gutters: apply_charset, then the faint color.
std::string format_faint(std::string_view text, const TextOptions& style);

// At least one line, and none wider than `width`.
std::vector<Line> wrap_markup(std::string_view markup, std::size_t width,
                              const TextOptions& style);

// The same for a line with no markup, whose spacing matters.
std::vector<Line> wrap_verbatim(std::string_view line, std::size_t width,
                                const TextOptions& style);

// The minimum width at which `wrap_markup` need not split a word.
std::size_t measure_longest_word(std::string_view markup,
                                 const TextOptions& style);

}  // namespace lanefit::kit::page
