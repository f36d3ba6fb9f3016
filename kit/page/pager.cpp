#include "kit/page/pager.hpp"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "kit/page/renderer.hpp"
#include "kit/page/wrap.hpp"

namespace lanefit::kit::page {
namespace {

constexpr int prompt_rows = 2;  // a separator, and the prompt

constexpr std::string_view erase_row = "\x1b[K";
constexpr std::string_view erase_below = "\x1b[J";

// A comma may mark thousands or decimals, so it is rejected as ambiguous.
bool is_number(const std::string& reply) {
  char* end = nullptr;
  const double value = std::strtod(reply.c_str(), &end);
  return end != reply.c_str() && *end != ',' && std::isfinite(value);
}

PromptFormatter make_faint_formatter(const TextOptions& style) {
  return [style](const std::string& prompt) {
    return apply_color(prompt, sgr::faint, style);
  };
}

}  // namespace

std::size_t Pager::get_max_block_height() const {
  const int rows = is_paging() ? get_window_size().rows : 0;
  return static_cast<std::size_t>(std::max(rows - prompt_rows, 0));
}

void Pager::write_separator() {
  if (!std::exchange(has_separator_, true)) write_line("");
}

void Pager::print_block(const Block& block, std::size_t rows_after) {
  has_separator_ = false;
  const std::size_t height = get_max_block_height();
  // A block that must be split in any case needs only half a screen free.
  const std::size_t needed =
      block.size() > height ? height / 2 : block.size() + rows_after;
  if (height > 0 && unread_rows_ > 0 && unread_rows_ + needed > height) {
    wait_at_prompt();
  }
  for (const std::string& line : block) {
    if (height > 0 && unread_rows_ >= height) wait_at_prompt();
    write_line(line);
  }
}

void Pager::print_live_block(Block block, const std::string& name,
                             const std::function<Block(Arrow)>& on_arrow) {
  print_block(block);
  if (!is_paging() || !supports_escape_codes()) return;
  write_separator();
  wait_at_prompt("← → change " + name + "; ", [&](Arrow arrow) {
    // The cursor cannot move up to rows that have scrolled off the screen,
    // or that are above a shell's output.
    std::string text =
        arrow != Arrow::none && block.size() <= get_max_block_height()
            ? "\x1b[" + std::to_string(block.size() + 1) + "A"
            : "";
    block = on_arrow(arrow);
    for (const std::string& line : block) {
      text += std::string(erase_row) + line + '\n';
    }
    write_line(text + std::string(erase_below));
  });
}

void Pager::pause_output() {
  if (!is_paging() || unread_rows_ == 0) return;
  write_separator();
  wait_at_prompt();
}

std::optional<std::size_t> Pager::ask_choice(std::size_t choice_count) {
  const std::string last = to_letter(choice_count - 1);
  const auto is_choice = [&](const std::string& text) {
    return 'a' <= text[0] && text[0] <= last[0] &&
           (text.size() == 1 || text.substr(1) == ")");
  };
  const auto reply = ask_question(
      "Your answer (a-" + last + ", or Enter to skip):", is_choice);
  if (!reply) return std::nullopt;
  return reply->front() - 'a';
}

std::optional<double> Pager::ask_number() {
  const auto reply =
      ask_question("Your guess (a number, or Enter to skip):", is_number);
  if (!reply) return std::nullopt;
  return std::strtod(reply->c_str(), nullptr);
}

void Pager::write_line(const std::string& line) {
  // Flushed at once, since the next thing that a lesson does may be slow.
  if (std::fputs((line + '\n').c_str(), out_) < 0 || std::fflush(out_) != 0) {
    throw std::system_error(errno, std::generic_category(),
                            "cannot write the output");
  }
  // Leading blank lines may scroll off unread.
  if (unread_rows_ > 0 || !line.empty()) ++unread_rows_;
}

void Pager::wait_at_prompt(const std::string& hint,
                           const std::function<void(Arrow)>& on_arrow) {
  if (!is_paging()) return;
  const std::string prompt =
      "[" + hint + "Space or Enter to go on, q to quit]";
  wait_for_key(apply_charset(prompt, *style_), make_faint_formatter(*style_),
               on_arrow);
  unread_rows_ = 0;
}

std::optional<std::string> Pager::ask_question(
    const std::string& prompt,
    const std::function<bool(const std::string&)>& is_valid) {
  if (!is_paging()) return std::nullopt;
  write_separator();
  auto reply = read_reply(prompt, is_valid, make_faint_formatter(*style_));
  unread_rows_ = 0;
  has_separator_ = false;
  return reply;
}

}  // namespace lanefit::kit::page
