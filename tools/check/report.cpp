#include "tools/check/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <regex>

#include "kit/page/wrap.hpp"
#include "kit/program/process.hpp"
#include "kit/text/text.hpp"

namespace lanefit::checker {
namespace {

using kit::page::CheckOutcome;

// Quotes `text` if needed, so that it can be pasted into a shell.
std::string quote_shell_word(const std::string& text) {
  if (std::regex_match(text, std::regex(R"([\w./][\w./-]*)"))) return text;
  return "'" + std::regex_replace(text, std::regex("'"), R"('\'')") + "'";
}

std::string format_value(double value) {
  return fmt::format("{:.11g}", value + 0.0);  // adding 0 turns −0 into 0
}

// "[1, 2]", or "[[1, 2], [3, 4]]" when `cols` is above 0.
std::string format_list(Values values, size_t cols = 0) {
  constexpr size_t max_length = 400;  // characters
  std::string text;
  for (size_t k = 0; k < values.size(); k += std::max<size_t>(cols, 1)) {
    text += k == 0 ? "" : ", ";
    if (text.size() > max_length) {
      return fmt::format("[{}… {} values in all]", text, values.size());
    }
    text += cols == 0 ? format_value(values[k])
                      : format_list(values.subspan(k, cols));
  }
  return "[" + text + "]";
}

std::string format_result(const Exercise& exercise, Values result) {
  if (exercise.list_name.empty()) return format_value(result[0]);
  if (exercise.scalar_name.empty()) return format_list(result);
  return fmt::format("{} = {}, {} = {}", exercise.list_name,
                     format_list(result.first(result.size() - 1)),
                     exercise.scalar_name, format_value(result.back()));
}

std::string format_target(const Target& target) {
  return fmt::format("{} ({} {})", target.name, target.lanes,
                     target.lanes == 1 ? "lane" : "lanes");
}

// Wraps `value` in a column to the right of `label`.
std::string format_field(std::string label, const std::string& value) {
  std::string text;
  for (const auto& line : kit::page::wrap_markup(value, 66, {})) {
    text += kit::pad_right(label, 10) + line.text + '\n';
    label.clear();
  }
  return text;
}

void print_call(const Report& report, const FailedCall& call) {
  const Exercise& exercise = report.exercise;
  const Input& input = call.get_input();
  std::string heading = "The smallest input that fails";
  if (exercise.uses_simd()) {
    heading += ", on " + format_target(call.trial.target);
    heading += input.is_unaligned ? ", at an unaligned address" : "";
  }
  report.page.write_paragraph(heading + ":");

  std::string text;
  for (const Argument& argument : input.arguments) {
    text += format_field(argument.name,
                         argument.is_scalar
                             ? format_value(argument.values[0])
                             : format_list(argument.values, argument.cols));
  }
  const Numbers expected = exercise.reference(input);
  const Numbers* actual =
      call.has_returned() ? &call.trial.replies[call.index].values : nullptr;
  // A call with the correct result failed because of a sanitizer report.
  if (actual != nullptr && is_close(*actual, expected)) {
    report.page.write_preformatted(text);
    report.page.write_paragraph(
        "The result came out right, but only by luck: another "
        "time, that memory could hold anything.");
    return;
  }
  text += '\n' + format_field("expected", format_result(exercise, expected));
  if (actual != nullptr) {
    text += format_field("actual", format_result(exercise, *actual));
  }
  report.page.write_preformatted(text);
}

void print_captured_output(const Report& report, const std::string& output) {
  constexpr size_t max_lines = 10;
  const std::vector<std::string> lines = kit::split_lines(output);
  if (lines.empty()) return;
  report.page.write_paragraph(lines.size() > max_lines
                                  ? "On that input, your output begins:"
                                  : "On that input, your code printed:");
  std::string text;
  for (size_t k = 0; k < std::min(lines.size(), max_lines); ++k) {
    text += kit::truncate_text(kit::make_printable(lines[k]), 200) + '\n';
  }
  report.page.write_preformatted(text);
}

void print_passed_targets(const Report& report) {
  std::string text;
  for (const Trial& trial : report.verdict.trials) {
    if (trial.failed_index) continue;
    if (text.empty() && trial.target.lanes == 1) return;  // no SIMD passed
    text += (text.empty() ? "" : ", ") + format_target(trial.target);
  }
  if (!text.empty()) report.page.write_paragraph("It works on " + text + ".");
}

void print_explanation(const Report& report, const Explanation& explanation) {
  if (explanation.detail.empty()) return;
  report.page.write_paragraph(explanation.detail);
  std::string code =
      kit::make_printable(get_source_line(report.verdict, explanation.line));
  code.erase(0, code.find_first_not_of(' '));
  if (!code.empty()) {
    report.page.write_preformatted(fmt::format(
        "line {}: {}", explanation.line, kit::truncate_text(code, 200)));
  }
}

void print_failure_line(const Report& report, const std::string& summary) {
  report.page.write_check(
      CheckOutcome::failed,
      fmt::format("**{}**: {}", report.exercise.name, summary));
}

void print_timings(const Report& report) {
  const auto& [page, builder, verdict, exercise] = report;
  std::vector names = verdict.dependencies;
  names.push_back(exercise.name);
  std::vector command{builder.get_harness_path("time-answer"),
                      exercise.function};
  for (const std::string& name : names) {
    command.push_back(
        builder.compile_answer(name, BuildMode::optimized).path);
  }
  const kit::ProcessResult result = kit::run_process(
      command, {.out = kit::Stream::capture, .err = kit::Stream::discard});
  // A caption, and then the table's cells, one on each line.
  const std::vector<std::string> lines = kit::split_lines(result.output);
  if (result.status != 0 || lines.size() % 3 != 1) {
    page.write_paragraph(
        "Your speed could not be measured: once optimized, your "
        "code did not finish the timing run.");
    return;
  }
  kit::Table table{.header = {"Code", "Time", "Speed"}};
  for (size_t k = 1; k < lines.size(); k += 3) {
    table.rows.push_back({lines[k], lines[k + 1], lines[k + 2]});
  }
  page.write_paragraph(lines[0]);
  page.write_table(table);
}

}  // namespace

void Report::print_summary() const {
  if (!verdict.has_passed()) {
    print_failure_line(*this, verdict.mistake
                                  ? verdict.mistake->name
                                  : explain_verdict(verdict).summary);
    return;
  }
  std::string text = exercise.name;
  if (exercise.uses_simd()) {
    for (const Trial& trial : verdict.trials) {
      text += (text == exercise.name ? ", on " : ", ") + trial.target.name;
    }
  }
  page.write_check(CheckOutcome::passed, text);
}

void Report::print_failure() const {
  const Explanation explanation = explain_verdict(verdict);
  print_failure_line(*this, explanation.summary);
  print_explanation(*this, explanation);
  if (verdict.source && !verdict.module.compiled) {
    page.write_paragraph(
        "The compiler's full report: " +
        kit::escape_markup(shorten_path(verdict.module.messages_path)));
    return;
  }
  if (const auto& call = verdict.failure; call && depends_on_input(*call)) {
    print_call(*this, *call);
    print_captured_output(*this, call->trial.get_output(call->index));
    print_passed_targets(*this);
  }
  for (const Explanation& warning : explain_warnings(verdict)) {
    print_explanation(*this, warning);
  }
  if (const auto& mistake = verdict.mistake) {
    page.write_callout(
        "Mistake", fmt::format("**{}.** {}", mistake->name, mistake->advice));
  }
}

void Report::print_success(bool with_timings) const {
  if (exercise.uses_simd() && with_timings) print_timings(*this);
  if (exercise.make_plot) {
    page.write_figure(
        exercise.make_plot(verdict.trials[0].replies.back().values));
  }
  page.write_paragraph(exercise.takeaway);
  // A teacher may have deleted the solutions.
  const std::string solution = builder.get_solution_path(exercise.name);
  if (std::filesystem::exists(solution)) {
    page.write_paragraph("A worked solution: " +
                         kit::escape_markup(shorten_path(solution)));
  }
  if (!exercise.uses_simd()) return;
  page.write_paragraph(
      "Benchmark it against the library and BLAS, at every size:");
  page.write_command(
      fmt::format("./learn bench {} --with {}",
                  exercise.function == "simd_dot" ? "dot" : "gradient",
                  quote_shell_word(
                      shorten_path(builder.get_answer_path(exercise.name)))));
}

std::string format_json(const std::vector<const Verdict*>& verdicts) {
  using Json = nlohmann::ordered_json;
  Json exercises = Json::array();
  for (const Verdict* verdict : verdicts) {
    const bool passed = verdict->has_passed();
    exercises.push_back(
        {{"name", verdict->exercise.name},
         {"passed", passed},
         {"mistake",
          verdict->mistake ? Json(verdict->mistake->name) : Json()},
         {"problem",
          passed ? Json() : Json(explain_verdict(*verdict).summary)}});
  }
  return Json{{"exercises", exercises}}.dump(2);
}

}  // namespace lanefit::checker
