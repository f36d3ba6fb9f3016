// Writes lines to the terminal, and pauses before an unread line would scroll
// off the screen.
#pragma once

#include <cstddef>
#include <cstdio>
#include <vector>

#include "kit/plot/paint.hpp"
#include "kit/program/keyboard.hpp"

namespace lanefit::kit::page {

using Block = std::vector<std::string>;  // lines to be shown on one screen

// Every call that waits for a key may throw QuitRequest.
class Pager {
 public:
  explicit Pager(std::FILE* out) : out_(out) {}

  // Until this is called, and in a non-interactive run, nothing waits.
  void enable_paging(const TextOptions& style) { style_ = style; }
  bool is_paging() const { return style_ && is_interactive(); }

  // A block is split only if it is taller than this; 0 means no limit.
  std::size_t get_max_block_height() const;

  // Separates the next block from the last one, or from the prompt.
  void write_separator();
  // Pauses first unless `rows_after` more rows would fit too.
  void print_block(const Block& block, std::size_t rows_after = 0);
  // Prints a block and waits. Each arrow key replaces it with the result of
  // `on_arrow`. `name` is the parameter that the keys change.
  void print_live_block(Block block, const std::string& name,
                        const std::function<Block(Arrow)>& on_arrow);

  void pause_output();
  // Enter or Space alone skips a question.
  std::optional<std::size_t> ask_choice(std::size_t choice_count);
  std::optional<double> ask_number();

 private:
  void write_line(const std::string& line);
  void wait_at_prompt(const std::string& hint = "",
                      const std::function<void(Arrow)>& on_arrow = {});
  std::optional<std::string> ask_question(
      const std::string& prompt,
      const std::function<bool(const std::string&)>& is_valid);

  std::FILE* out_;
  std::optional<TextOptions> style_;
  std::size_t unread_rows_ = 0;  // written since the last key press
  bool has_separator_ = false;   // the last line written was a separator
};

}  // namespace lanefit::kit::page
