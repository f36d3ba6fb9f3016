#include "kit/program/keyboard.hpp"

#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <cctype>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "kit/text/text.hpp"

namespace lanefit::kit {
namespace {

constexpr std::size_t max_reply_length = 12;

// Control characters that represent the arrow keys.
constexpr char left_key = '\x02';
constexpr char right_key = '\x06';
// Represents resumption after Ctrl-Z.
constexpr char resume_key = '\x1a';
constexpr char escape = '\x1b';

bool input_ended = false;

termios saved_modes{};

// Sent by another program, these would leave the terminal without echo.
constexpr std::array fatal_signals{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

void restore_modes_and_reraise(int signal) {
  tcsetattr(STDIN_FILENO, TCSANOW, &saved_modes);
  std::signal(signal, SIG_DFL);
  raise(signal);
}

// A signal that is ignored, as under nohup, stays ignored.
void replace_handlers(void (*from)(int), void (*to)(int)) {
  for (const int signal : fatal_signals) {
    struct sigaction current {};
    sigaction(signal, nullptr, &current);
    if (current.sa_handler == from) std::signal(signal, to);
  }
}

void write_flushed(const std::string& text) {
  std::fputs(text.c_str(), stdout);
  std::fflush(stdout);
}

// During its lifetime, keys arrive one at a time and are not echoed. Ctrl-C
// and the other signal keys arrive as keys too, so the modes can be restored
// before they act.
class RawKeyboard {
 public:
  RawKeyboard() { enter_raw_mode(); }
  RawKeyboard(const RawKeyboard&) = delete;
  RawKeyboard& operator=(const RawKeyboard&) = delete;
  ~RawKeyboard() { restore_modes(); }

  // In lower case. The end of the input counts as Enter.
  char read_key() {
    char key = read_byte();
    // A key with no character arrives as ESC, [ or O, any numbers, a letter.
    while (key == escape) {
      key = read_byte();
      if (key != '[' && key != 'O') continue;
      do {
        key = read_byte();
      } while (key >= '0' && key <= '?');
      if (key == 'A' || key == 'C') return right_key;
      if (key == 'B' || key == 'D') return left_key;
      if (key >= '@') key = read_byte();
    }
    return static_cast<char>(std::tolower(static_cast<unsigned char>(key)));
  }

 private:
  char read_byte() {
    for (;;) {
      unsigned char key = 0;
      // A Ctrl-D that was typed ahead arrives as 0.
      if (read(STDIN_FILENO, &key, 1) != 1 || key == 0 ||
          key == saved_modes.c_cc[VEOF]) {
        input_ended = true;
        return '\n';
      }
      const int signal = to_signal(key);
      if (signal == 0) {
        return key == '\r' ? '\n' : static_cast<char>(key);
      }
      restore_modes();
      kill(0, signal);  // to the launcher too, as the terminal would
      enter_raw_mode();
      if (signal == SIGTSTP) return resume_key;
    }
  }

  void enter_raw_mode() {
    tcgetattr(STDIN_FILENO, &saved_modes);
    replace_handlers(SIG_DFL, restore_modes_and_reraise);
    termios modes = saved_modes;
    modes.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ISIG);
    modes.c_cc[VMIN] = 1;
    modes.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &modes);
  }

  void restore_modes() {
    tcsetattr(STDIN_FILENO, TCSANOW, &saved_modes);
    replace_handlers(restore_modes_and_reraise, SIG_DFL);
  }

  int to_signal(unsigned char key) const {
    if (key == saved_modes.c_cc[VINTR]) return SIGINT;
    if (key == saved_modes.c_cc[VQUIT]) return SIGQUIT;
    return key == saved_modes.c_cc[VSUSP] ? SIGTSTP : 0;
  }
};

// Leaves `reserved_columns` free on the row, and returns the prompt's width.
std::size_t show_prompt(const std::string& prompt,
                        std::size_t reserved_columns,
                        const PromptFormatter& formatter) {
  const auto columns = static_cast<std::size_t>(get_window_size().columns);
  const std::string text =
      columns > reserved_columns + 8
          ? truncate_text(prompt, columns - reserved_columns - 4)
          : prompt;
  write_flushed("  " + (formatter ? formatter(text) : text) + " ");
  return measure_width(text) + 3;
}

}  // namespace

bool is_interactive() {
  return !input_ended && isatty(STDIN_FILENO) != 0 &&
         isatty(STDOUT_FILENO) != 0;
}

bool supports_escape_codes() {
  const char* terminal = std::getenv("TERM");
  return terminal == nullptr || std::string_view(terminal) != "dumb";
}

WindowSize get_window_size() {
  winsize window{};
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
  return {.columns = window.ws_col, .rows = window.ws_row};
}

void wait_for_key(const std::string& prompt, const PromptFormatter& formatter,
                  const std::function<void(Arrow)>& on_arrow) {
  RawKeyboard keyboard;
  for (;;) {
    const std::size_t width = show_prompt(prompt, 0, formatter);
    const auto is_arrow = [&](char key) {
      return on_arrow && (key == left_key || key == right_key);
    };
    char key = 0;
    while (key != '\n' && key != ' ' && key != 'q' && key != resume_key &&
           !is_arrow(key)) {
      key = keyboard.read_key();
    }
    write_flushed("\r" + repeat_text(" ", width) + "\r");
    if (key == 'q') throw QuitRequest{};
    if (key == resume_key) {
      if (on_arrow) on_arrow(Arrow::none);
      continue;
    }
    if (!is_arrow(key)) return;
    on_arrow(key == left_key ? Arrow::left : Arrow::right);
  }
}

std::optional<std::string> read_reply(
    const std::string& prompt,
    const std::function<bool(const std::string&)>& is_valid,
    const PromptFormatter& formatter) {
  RawKeyboard keyboard;
  show_prompt(prompt, max_reply_length, formatter);
  std::string reply;
  const auto erase_characters = [&](std::size_t count) {
    reply.resize(reply.size() - count);
    write_flushed(repeat_text("\b \b", count));
  };
  for (;;) {
    const char key = keyboard.read_key();
    if (key == '\n' || (key == ' ' && reply.empty())) {
      const bool quit = reply == "q" || reply == "quit";
      if (!quit && !reply.empty() && !is_valid(reply)) {
        erase_characters(reply.size());
        if (!input_ended) continue;
      }
      write_flushed("\n");
      if (quit) throw QuitRequest{};
      return reply.empty() ? std::nullopt : std::optional(reply);
    }
    if (key == resume_key) {
      write_flushed("\r");
      show_prompt(prompt, max_reply_length, formatter);
      write_flushed(reply);
    } else if (key == '\b' || key == '\x7f') {
      erase_characters(reply.empty() ? 0 : 1);
    } else if (key > ' ' && key <= '~' && reply.size() < max_reply_length) {
      reply += key;
      write_flushed({key});
    }
  }
}

}  // namespace lanefit::kit
