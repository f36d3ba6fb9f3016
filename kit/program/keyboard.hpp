// Prompts on a terminal. Each takes the one row that the cursor is on, and
// the terminal's modes are changed only while it waits. Nothing here moves
// the cursor up or clears the screen, so the scrollback is preserved.
#pragma once

#include <functional>
#include <optional>
#include <string>

namespace lanefit::kit {

struct QuitRequest {};  // thrown when the reader types q

// False if the input or the output is a pipe or a file, and once the input
// has ended. Prompt only while it is true.
bool is_interactive();

// False on a terminal that supports no escape codes.
bool supports_escape_codes();

// Of standard output, as it is now; 0 where that is unknown.
struct WindowSize {
  int columns = 0;
  int rows = 0;
};
WindowSize get_window_size();

// Waits for Enter or Space, then erases the prompt. `formatter` may
// add color codes to the prompt. At an arrow key the prompt is erased,
// `on_arrow` runs, and the prompt is printed again at the cursor. It
// does so with Arrow::none after Ctrl-Z, when the shell has used the screen.
// Down counts as left, and up as right.
enum class Arrow { left, right, none };
using PromptFormatter = std::function<std::string(const std::string&)>;
void wait_for_key(const std::string& prompt,
                  const PromptFormatter& formatter = {},
                  const std::function<void(Arrow)>& on_arrow = {});

// Reads replies, in lower case, until one is valid. Enter or Space alone
// gives none. The prompt and the reply stay on the screen.
std::optional<std::string> read_reply(
    const std::string& prompt,
    const std::function<bool(const std::string&)>& is_valid,
    const PromptFormatter& formatter = {});

}  // namespace lanefit::kit
