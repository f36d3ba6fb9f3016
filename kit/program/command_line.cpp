#include "kit/program/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <stdexcept>

#include "kit/text/text.hpp"

namespace lanefit::kit {
namespace {

[[noreturn]] void throw_invalid_value(const std::string& text,
                                      const std::string& expected) {
  throw std::invalid_argument(
      fmt::format("\"{}\" is not {}", truncate_text(text, 40), expected));
}

// NaN, which is outside every range, unless all of `text` is a finite number.
double parse_number(const std::string& text) {
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  const bool is_complete = !text.empty() && *end == '\0';
  return is_complete && std::isfinite(value) ? value : std::nan("");
}

template <typename Value>
std::string append_default(const std::string& help, const Value& value) {
  return fmt::format("{} (default {})", help, value);
}

}  // namespace

std::size_t parse_count(const std::string& text, std::size_t minimum,
                        std::size_t maximum) {
  maximum = std::min(maximum, std::size_t{1} << 53U);  // exact as a double
  const double value = parse_number(text);
  if (value != std::floor(value) || value < static_cast<double>(minimum) ||
      value > static_cast<double>(maximum)) {
    throw_invalid_value(
        text, fmt::format("a whole number from {} to {}", minimum, maximum));
  }
  return static_cast<std::size_t>(value);
}

struct CommandLine::State {
  CLI::App app;
  std::string footer;  // kept here, because CLI11 would undo its alignment
  std::vector<std::string>* remaining = nullptr;

  CLI::Option* add_vector(const std::string& name,
                          std::vector<std::string>& values,
                          const std::string& help) {
    // An option takes one value each time, so a positional may follow it.
    return app.add_option(name, values, help)
        ->allow_extra_args(!name.starts_with('-'));
  }

  void handle_unparsed() {
    const std::vector<std::string> unparsed = app.remaining();
    auto first = unparsed.begin();
    if (first != unparsed.end() && *first == "--") {
      ++first;
    }
    if (first == unparsed.end()) {
      return;
    }
    const bool is_option = first->starts_with('-');
    if (remaining != nullptr && !is_option) {
      remaining->assign(first, unparsed.end());
      return;
    }
    const auto get_name = [](const CLI::Option* option) {
      return option->get_name();
    };
    throw std::invalid_argument(fmt::format(
        "{} \"{}\"; choose from {}",
        is_option ? "unknown option" : "unexpected argument", *first,
        CLI::detail::join(app.get_options(), get_name, ", ")));
  }
};

CommandLine::CommandLine(const std::string& program,
                         const std::string& description)
    : state_(std::make_unique<State>()) {
  state_->app.name(program)->description(description)->allow_extras();
  state_->app.get_formatter()->column_width(22);
}

CommandLine::~CommandLine() = default;

void CommandLine::add_flag(const std::string& name, bool& value,
                           const std::string& help) {
  state_->app.add_flag(name, value, help);
}

void CommandLine::add_option(
    const std::string& name, const std::string& placeholder,
    const std::function<void(const std::string&)>& parse,
    const std::string& help) {
  const auto parse_with_context = [name, parse](const std::string& text) {
    try {
      parse(text);
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(name + ": " + error.what());
    }
  };
  CLI::Option* option = state_->app.add_option_function<std::string>(
      name, parse_with_context, help);
  option->type_name(placeholder);
  if (name.starts_with('-')) {
    option->take_last();
  }
}

void CommandLine::add_string(const std::string& name, std::string& value,
                             const std::string& help) {
  const auto parse = [&value](const std::string& text) { value = text; };
  add_option(name, "TEXT", parse, help);
}

void CommandLine::add_choice(const std::string& name, std::string& value,
                             const std::vector<std::string>& choices,
                             const std::string& help) {
  const std::string listed = CLI::detail::join(choices, ", ");
  const auto parse = [&value, choices, listed](const std::string& text) {
    if (std::find(choices.begin(), choices.end(), text) == choices.end()) {
      throw_invalid_value(text, "one of " + listed);
    }
    value = text;
  };
  add_option(name, "NAME", parse, help + ": " + listed);
}

void CommandLine::add_list(const std::string& name,
                           std::vector<std::string>& values,
                           const std::string& help) {
  state_->add_vector(name, values, help);
}

void CommandLine::add_comma_list(const std::string& name,
                                 std::vector<std::string>& values,
                                 const std::string& help) {
  state_->add_vector(name, values, help)->delimiter(',');
}

void CommandLine::add_variadic(const std::string& name,
                               const std::string& placeholder,
                               std::vector<std::string>& values,
                               const std::string& help) {
  state_->add_vector(name, values, help)
      ->allow_extra_args()
      ->type_name(placeholder);
}

void CommandLine::add_positive(const std::string& name, double& value,
                               const std::string& help) {
  const auto parse = [&value](const std::string& text) {
    value = parse_number(text);
    if (!(value > 0)) {
      throw_invalid_value(text, "a finite number above 0");
    }
  };
  add_option(name, "X", parse,
             value > 0 ? append_default(help, value) : help);
}

void CommandLine::add_number(const std::string& name, double& value,
                             double minimum, double maximum,
                             const std::string& help) {
  const auto parse = [&value, minimum, maximum](const std::string& text) {
    value = parse_number(text);
    if (!(minimum <= value && value <= maximum)) {
      throw_invalid_value(
          text, fmt::format("a number from {} to {}", minimum, maximum));
    }
  };
  add_option(name, "X", parse, append_default(help, value));
}

void CommandLine::add_count(const std::string& name, std::size_t& value,
                            std::size_t minimum, std::size_t maximum,
                            const std::string& help) {
  const auto parse = [&value, minimum, maximum](const std::string& text) {
    value = parse_count(text, minimum, maximum);
  };
  add_option(name, "N", parse,
             value >= minimum ? append_default(help, value) : help);
}

void CommandLine::collect_remaining(std::vector<std::string>& arguments) {
  state_->remaining = &arguments;
  state_->app.prefix_command();
}

void CommandLine::set_footer(const std::string& text) {
  state_->footer = text + '\n';
}

bool CommandLine::is_given(const std::string& name) const {
  return state_->app.count(name) > 0;
}

int CommandLine::run(int argc, const char* const* argv,
                     const std::function<int()>& body) {
  std::string message;
  try {
    int status = 0;
    try {
      state_->app.parse(argc, argv);
      state_->handle_unparsed();
      status = body();
    } catch (const CLI::CallForHelp&) {
      std::fputs(to_ascii(state_->app.help() + state_->footer).c_str(),
                 stdout);
    }
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
    message = "cannot write to standard output";
  } catch (const std::bad_alloc&) {
    message = "there is not enough memory for this";
  } catch (const std::exception& error) {
    message = error.what();
  }
  std::fflush(stdout);
  std::fprintf(stderr, "%s: %s\n", state_->app.get_name().c_str(),
               make_printable(message).c_str());
  return 2;
}

}  // namespace lanefit::kit
