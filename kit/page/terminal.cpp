// A document as terminal text. Each call lays out one block and passes it to
// the pager, which decides where to pause.

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "kit/page/markup.hpp"
#include "kit/page/pager.hpp"
#include "kit/page/renderer.hpp"
#include "kit/page/table_layout.hpp"
#include "kit/page/wrap.hpp"
#include "kit/text/text.hpp"

namespace lanefit::kit::page {
namespace {

constexpr int page_width = 80;  // longer lines of prose are hard to read

// A heading moves to the next screen unless this many rows fit under it.
constexpr std::size_t rows_under_heading = 5;

// A live figure keeps its height while its sentence is no longer than this.
constexpr std::size_t sentence_rows = 3;
constexpr std::size_t min_figure_width = 30;

class Terminal final : public Renderer {
 public:
  Terminal(const TextOptions& style, std::shared_ptr<Pager> pager)
      : style_(style),
        screen_width_(static_cast<std::size_t>(style.width)),
        width_(std::min<std::size_t>(screen_width_, page_width)),
        pager_(pager ? std::move(pager) : std::make_shared<Pager>(stdout)) {
    style_.width = static_cast<int>(width_);
  }

  void write_title(std::string_view text, std::string_view part) override {
    add_rule("━", width_);
    add_wrapped("", fmt::format("**{}**", text));
    if (!part.empty()) add_line(apply_color(part, sgr::faint, style_));
    add_rule("━", width_);
    flush_block();
  }

  void write_heading(std::string_view text) override {
    const std::string bold = fmt::format("**{}**", text);
    add_line("");
    add_wrapped("", bold);
    add_rule("─", wrap_markup(bold, width_, style_)[0].width);
    flush_block(rows_under_heading);
  }

  void write_paragraph(std::string_view text) override {
    add_wrapped("", text);
    flush_block();
  }

  void write_callout(std::string_view title, std::string_view text) override {
    write_question(title, text, {});
  }

  void write_bullets(const std::vector<std::string>& items) override {
    for (const std::string& item : items) {
      add_wrapped("  • ", item);
    }
    flush_block();
  }

  void write_question(std::string_view title, std::string_view text,
                      const std::vector<std::string>& choices) override {
    if (title.empty()) {
      add_wrapped("", text);
    } else {
      add_wrapped("  ", fmt::format("**{}:** {}", title, text));
    }
    for (std::size_t i = 0; i < choices.size(); ++i) {
      add_wrapped("   " + to_letter(i) + ") ", choices[i]);
    }
    flush_block();
  }

  void write_answer(std::string_view text) override {
    write_callout("Answer", text);
  }

  void write_formula(std::string_view text, std::string_view) override {
    write_verbatim("    ", text);
  }

  void write_preformatted(std::string_view text) override {
    write_verbatim("  ", text);
  }

  void write_command(std::string_view line) override {
    add_line("  " + make_printable(line));
    flush_block();
  }

  void write_table(const Table& table) override {
    for (const std::string& line : lay_out_table(table, width_ - 2, style_)) {
      add_line("  " + line);
    }
    flush_block();
  }

  void write_figure(const Figure& figure) override {
    TextOptions fitted = style_;
    fitted.height = static_cast<int>(pager_->get_max_block_height());
    for (const std::string& line : split_lines(paint_text(figure, fitted))) {
      add_line(line);
    }
    flush_block();
  }

  void write_live_figure(const LiveFigure& figure, double start) override {
    auto slider = figure.make_slider(start);
    const auto move_slider = [&](Arrow arrow) {
      std::size_t& index = slider.position;
      if (arrow == Arrow::left && index > 0) --index;
      if (arrow == Arrow::right && index + 1 < slider.stops.size()) ++index;
      return lay_out_snapshot(figure.at(slider.stops[index]));
    };
    pager_->write_separator();
    pager_->print_live_block(lay_out_snapshot(figure.at(start)),
                             figure.name(), move_slider);
  }

  void write_listings(const std::vector<Listing>& listings) override {
    std::vector<Panel> panels;
    std::size_t total_width = 0;
    for (const Listing& listing : listings) {
      total_width +=
          panels.emplace_back(lay_out_listing(listing)).width + panel_gap;
    }
    if (total_width - panel_gap <= screen_width_) {
      add_panels(panels);
      flush_block();
      return;
    }
    for (const Panel& panel : panels) {
      add_panels({panel});
      flush_block();
    }
  }

  void write_check(CheckOutcome outcome, std::string_view text) override {
    const auto color =
        outcome == CheckOutcome::passed ? sgr::green : sgr::faint;
    add_wrapped(fmt::format("  {} ", to_symbol(outcome)), text,
                outcome == CheckOutcome::failed ? sgr::red : color);
    // Consecutive checks form one list.
    if (!std::exchange(follows_check_, true)) pager_->write_separator();
    pager_->print_block(std::exchange(block_, {}));
  }

 private:
  void add_line(std::string line) {
    line.erase(line.find_last_not_of(' ') + 1);
    block_.push_back(std::move(line));
  }

  void flush_block(std::size_t rows_after = 0) {
    follows_check_ = false;
    pager_->write_separator();
    pager_->print_block(std::exchange(block_, {}), rows_after);
  }

  void add_rule(std::string_view stroke, std::size_t length) {
    add_line(format_faint(repeat_text(stroke, length), style_));
  }

  void add_panels(const std::vector<Panel>& panels) {
    for (const std::string& line : join_panels(panels)) {
      add_line(line);
    }
  }

  // Wraps `markup` with a hanging indent, to the right of `prefix`.
  void add_wrapped(std::string_view prefix, std::string_view markup,
                   std::string_view prefix_color = {}) {
    std::string left = apply_charset(prefix, style_);
    const std::size_t indent = measure_width(left);
    if (!prefix_color.empty()) left = apply_color(left, prefix_color, style_);
    for (const Line& line : wrap_markup(markup, width_ - indent, style_)) {
      add_line(left + line.text);
      left.assign(indent, ' ');
    }
  }

  void write_verbatim(const std::string& indent, std::string_view text) {
    for (const std::string& source : split_printable_lines(text)) {
      for (const Line& line :
           wrap_verbatim(source, width_ - indent.size(), style_)) {
        add_line(indent + line.text);
      }
    }
    flush_block();
  }

  // The figures are side by side unless that makes them narrower than
  // min_figure_width. Their height leaves rows for the sentence.
  Block lay_out_snapshot(const Snapshot& snapshot) {
    const std::vector<Line> sentence =
        wrap_markup(snapshot.sentence, width_, style_);
    const std::size_t count = snapshot.figures.size();
    const std::size_t width = (width_ + panel_gap) / count - panel_gap;
    const bool side_by_side = width >= min_figure_width;
    TextOptions fitted = style_;
    if (side_by_side) fitted.width = static_cast<int>(width);
    if (const std::size_t rows = pager_->get_max_block_height(); rows > 0) {
      const std::size_t below = 1 + std::max(sentence.size(), sentence_rows);
      fitted.height =
          static_cast<int>(std::max(rows, below + count) - below) /
          (side_by_side ? 1 : static_cast<int>(count));
    }
    std::vector<Panel> panels;
    for (const Figure& figure : snapshot.figures) {
      if (side_by_side || panels.empty()) panels.push_back({.width = width});
      for (const std::string& line :
           split_lines(paint_text(figure, fitted))) {
        panels.back().lines.push_back({line, measure_visible_width(line)});
      }
    }
    add_panels(panels);
    add_line("");
    add_wrapped("", snapshot.sentence);
    return std::exchange(block_, {});
  }

  // The file's name and the code, behind a gutter two columns wide.
  Panel lay_out_listing(const Listing& listing) const {
    const std::string name = format_faint(
        "┌ " + truncate_text(listing.file, screen_width_ - 2), style_);
    const std::size_t name_width = measure_visible_width(name);
    Panel panel{.lines = {{name, name_width}}, .width = name_width};
    for (const std::string& source : listing.lines) {
      for (const auto& [text, width] :
           wrap_verbatim(source, screen_width_ - 2, style_)) {
        const std::size_t comment = std::min(text.find("//"), text.size());
        panel.lines.push_back(
            {format_faint("│", style_) + " " + text.substr(0, comment) +
                 apply_color(text.substr(comment), sgr::green, style_),
             width + 2});
        panel.width = std::max(panel.width, width + 2);
      }
    }
    return panel;
  }

  TextOptions style_;
  std::size_t screen_width_;  // code may use all of a wide terminal
  std::size_t width_;
  std::shared_ptr<Pager> pager_;
  Block block_;
  bool follows_check_ = false;
};

}  // namespace

TextOptions get_terminal_style(bool plain) {
  const int columns = get_window_size().columns;
  const char* no_color = std::getenv("NO_COLOR");
  return {.width = columns > 0 ? std::max(columns, 30) : page_width,
          .color = isatty(STDOUT_FILENO) != 0 && !plain &&
                   (no_color == nullptr || *no_color == '\0') &&
                   supports_escape_codes(),
          .ascii = plain};
}

std::unique_ptr<Renderer> make_terminal_renderer(
    const TextOptions& style, std::shared_ptr<Pager> pager) {
  return std::make_unique<Terminal>(style, std::move(pager));
}

}  // namespace lanefit::kit::page
