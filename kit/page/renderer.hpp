// A document's output format: terminal text, or Markdown for the book.
#pragma once

#include <memory>

#include "kit/page/blocks.hpp"
#include "kit/page/excerpts.hpp"
#include "kit/page/live_figure.hpp"
#include "kit/plot/paint.hpp"

namespace lanefit::kit::page {

enum class CheckOutcome { passed, failed, skipped };

class Renderer {
 public:
  virtual ~Renderer() = default;

  virtual void write_title(std::string_view text, std::string_view part) = 0;
  virtual void write_heading(std::string_view text) = 0;
  virtual void write_paragraph(std::string_view text) = 0;
  virtual void write_callout(std::string_view title,
                             std::string_view text) = 0;
  virtual void write_bullets(const std::vector<std::string>& items) = 0;
  // A callout, or a paragraph if `title` is empty, and then lettered choices.
  virtual void write_question(std::string_view title, std::string_view text,
                              const std::vector<std::string>& choices) = 0;
  // The answer to a question that received no reply.
  virtual void write_answer(std::string_view text) = 0;
  virtual void write_formula(std::string_view text, std::string_view tex) = 0;
  virtual void write_table(const Table& table) = 0;
  virtual void write_figure(const Figure& figure) = 0;
  virtual void write_live_figure(const LiveFigure& figure, double start) = 0;
  virtual void write_preformatted(std::string_view text) = 0;
  // A line to be copied, which is therefore never wrapped.
  virtual void write_command(std::string_view line) {
    write_preformatted(line);
  }
  virtual void write_listings(const std::vector<Listing>& listings) = 0;
  virtual void write_check(CheckOutcome outcome, std::string_view text) = 0;
  virtual void finish_page() {}
};

// The width of standard output, and color if it is a terminal.
TextOptions get_terminal_style(bool plain);

// With a null `pager`, it writes to standard output and never pauses.
class Pager;
std::unique_ptr<Renderer> make_terminal_renderer(
    const TextOptions& style, std::shared_ptr<Pager> pager = nullptr);

// Writes DIRECTORY/NAME.md in `finish_page`, and NAME-K.svg for each figure.
std::unique_ptr<Renderer> make_markdown_renderer(const std::string& directory,
                                                 std::string_view name);

inline std::string_view to_symbol(CheckOutcome outcome) {
  if (outcome == CheckOutcome::skipped) return "–";
  return outcome == CheckOutcome::passed ? "✓" : "✗";
}

inline std::string to_letter(std::size_t choice_index) {
  return {static_cast<char>('a' + choice_index)};
}

}  // namespace lanefit::kit::page
