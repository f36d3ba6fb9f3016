#include "tools/check/explain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstdlib>

#include "kit/checker/exercise.hpp"
#include "kit/page/blocks.hpp"
#include "kit/text/text.hpp"

namespace lanefit::checker {
namespace {

constexpr int signal_status_base = 128;  // plus the signal number

bool contains_text(const std::string& text, std::string_view substring) {
  return text.find(substring) != std::string::npos;
}

std::string quote_message(const std::string& text) {
  return kit::escape_markup(
      kit::truncate_text(kit::make_printable(text), 300));
}

// The first line of the learner's file that `report` points to, or 0.
size_t find_line_number(const std::string& report, const Exercise& exercise) {
  const std::string file = exercise.name + ".cpp:";
  for (const std::string& line : kit::split_lines(report)) {
    const size_t position = line.find(file);
    const bool in_include_chain = line.starts_with("In file included") ||
                                  contains_text(line, "   from ");
    if (position != std::string::npos && !in_include_chain &&
        !contains_text(line, "warning: ")) {
      if (const size_t number =
              std::strtoul(&line[position + file.size()], nullptr, 10)) {
        return number;
      }
    }
  }
  return 0;
}

std::string get_text_after(const std::string& line, std::string_view marker) {
  return line.substr(line.find(marker) + marker.size());
}

Explanation explain_sanitizer_report(const Exercise& exercise,
                                     const std::string& report) {
  const auto has_text = [&](std::string_view substring) {
    return contains_text(report, substring);
  };
  if (has_text("rss limit") || has_text("allocation-size-too-big") ||
      has_text("out-of-memory")) {
    return {"ran out of memory",
            fmt::format(
                "Your code asked for over {} MB. Look for a loop that keeps "
                "adding to a vector, or a size that went below zero.",
                max_memory_megabytes)};
  }
  if (has_text("use-after-free") || has_text("stack-use-after")) {
    return {
        "used memory that was gone",
        "Your code kept a pointer or a reference to something that had since "
        "been destroyed, or to part of a vector that had since grown."};
  }
  if (has_text("READ of size") || has_text("WRITE of size")) {
    return {"went outside an array",
            fmt::format("Your code {} outside an array. With n elements, the "
                        "last index is n − 1.{}",
                        has_text("WRITE of size") ? "wrote" : "read",
                        !exercise.uses_simd()
                            ? ""
                            : " A load or a store touches a whole vector, "
                              "even if some lanes are masked off.")};
  }
  if (has_text("stack-overflow")) {
    return {"crashed",
            "Your code ran out of stack. Does the function call itself?"};
  }
  if (has_text("Sanitizer: FPE")) {
    return {"crashed", "Your code divided an integer by zero."};
  }
  if (has_text("Sanitizer: ABRT")) {
    return {"crashed", "Your code aborted, as a failed assert does."};
  }
  if (has_text("zero page") && !has_text("high value address")) {
    return {"crashed",
            "Your code accessed an invalid address. If it indexes a vector "
            "of its own, was that given a size?"};
  }
  return {"crashed", "Your code accessed an invalid address."};
}

Explanation explain_missing_symbol(const std::string& symbol) {
  for (const Exercise& other : get_catalogue()) {
    if (other.function == symbol) {
      return {"calls a later exercise",
              fmt::format("`{}` is your answer to {}. An answer may call "
                          "only those that come before it.",
                          symbol, other.name)};
    }
  }
  return {
      "uses something that is not there",
      fmt::format("Nothing defines {}. An exercise has the standard library, "
                  "Highway and your earlier answers, but not lanefit's own "
                  "functions: those are what you are writing.",
                  quote_message(symbol))};
}

Explanation explain_exit_status(const Exercise& exercise, int status,
                                const std::string& report) {
  switch (status) {
    case exercise::todo_status:
      return {"not written yet",
              "The comment at the top of the file sets the task. Write your "
              "code in place of the line that calls `todo()`."};
    case not_defined_status:
      return {"the function is missing",
              fmt::format("The file must define `{}` in the namespace "
                          "`lanefit::exercise`, with the parameters that "
                          "kit/checker/exercise.hpp gives it.",
                          exercise.function)};
    case not_loaded_status:
      return explain_missing_symbol(report);
    case threw_status:
      return {"threw an exception", "It says: " + quote_message(report)};
    case signal_status_base + SIGPROF:
    case signal_status_base + SIGALRM:
      return {"never finished",
              "Your code ran for seconds, and was stopped. Look for a loop "
              "whose counter does not move, or whose condition is always "
              "true: a size_t is never below zero."};
    case signal_status_base + SIGXFSZ:
      return {"printed too much",
              fmt::format("Your code wrote {} MB, and was stopped. Is there "
                          "a print in a loop that never ends?",
                          max_output_megabytes)};
    default:
      break;
  }
  if (status > signal_status_base) {
    return {"crashed", fmt::format("Signal {} ended your code.",
                                   status - signal_status_base)};
  }
  return {"ended the program",
          fmt::format("Your code exited, with status {}, where it should "
                      "return a result.",
                      status)};
}

Explanation explain_compile_error(const Verdict& verdict) {
  const std::string& messages = verdict.module.messages;
  Explanation explanation{"does not compile", "The compiler gave no reason."};
  for (const std::string& line : kit::split_lines(messages)) {
    if (contains_text(line, "error: ")) {
      explanation.detail = quote_message(get_text_after(line, "error: "));
      // An error inside a header is traced to the line that used it.
      explanation.line = find_line_number(
          fmt::format("{}\n{}", line, messages), verdict.exercise);
      break;
    }
  }
  const std::string code = get_source_line(verdict, explanation.line);
  if (contains_text(code, ".rows()") || contains_text(code, ".cols()")) {
    explanation.detail +=
        ". A `MatrixView` keeps its sizes in plain members: write `x.rows` "
        "and `x.cols`, without parentheses. Only `Matrix`, which owns its "
        "numbers, has `rows()` and `cols()`. The length of `Values` is "
        "`size()`.";
  }
  return explanation;
}

Explanation explain_failed_call(const Exercise& exercise,
                                const FailedCall& call) {
  const std::string report = call.trial.get_errors(call.index);
  if (contains_text(report, "AddressSanitizer")) {
    Explanation explanation = explain_sanitizer_report(exercise, report);
    explanation.line = find_line_number(report, exercise);
    return explanation;
  }
  if (!call.has_returned()) {
    return explain_exit_status(exercise, call.trial.status, report);
  }
  // The compiler fills uninitialized variables with NaN or a huge value.
  for (const double value : call.trial.replies[call.index].values) {
    if (std::isnan(value) || std::abs(value) > 1e100) {
      return Explanation{"wrong result",
                         "A value like this comes from dividing by zero, or "
                         "from a variable that was never initialized."};
    }
  }
  return {"wrong result"};
}

}  // namespace

std::string get_source_line(const Verdict& verdict, size_t number) {
  const auto lines = kit::split_lines(verdict.source.value_or(""));
  return number > 0 && number <= lines.size() ? lines[number - 1] : "";
}

Explanation explain_verdict(const Verdict& verdict) {
  if (!verdict.source) {
    return {"the file cannot be read",
            "If you deleted it, `git restore` brings the starter back."};
  }
  if (!verdict.module.compiled) return explain_compile_error(verdict);
  if (const Exercise* earlier = verdict.unsolved_dependency) {
    return {"needs " + earlier->name,
            fmt::format("It calls your `{}`, which does not pass yet. Solve "
                        "that first: `./learn check {}`",
                        earlier->function, earlier->get_short_name())};
  }
  if (const auto& failure = verdict.failure) {
    return explain_failed_call(verdict.exercise, *failure);
  }
  return {"right, but not yet as the exercise asks"};
}

std::vector<Explanation> explain_warnings(const Verdict& verdict) {
  constexpr size_t max_warnings = 3;
  std::vector<Explanation> warnings;
  for (const std::string& line : kit::split_lines(verdict.module.messages)) {
    const std::string location = line.substr(0, line.find("warning: "));
    const size_t number =
        location == line ? 0 : find_line_number(location, verdict.exercise);
    // One for each line: SIMD code is compiled again for every target.
    if (number > 0 && warnings.size() < max_warnings &&
        std::ranges::count(warnings, number, &Explanation::line) == 0) {
      warnings.push_back(
          {.detail = "The compiler warns: " +
                     quote_message(get_text_after(line, "warning: ")),
           .line = number});
    }
  }
  return warnings;
}

bool depends_on_input(const FailedCall& call) {
  const int status = call.trial.status;
  return call.has_returned() ||
         (status != exercise::todo_status && status != not_defined_status &&
          status != not_loaded_status);
}

}  // namespace lanefit::checker
