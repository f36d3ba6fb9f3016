#include "kit/page/lesson.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <stdexcept>

#include "kit/page/pager.hpp"
#include "kit/page/reference.hpp"
#include "kit/program/process.hpp"
#include "kit/program/saved_progress.hpp"
#include "lanefit/machine.hpp"

namespace lanefit::kit {

using namespace page;

namespace {

std::string format_quantity(double value, const std::string& unit) {
  const bool is_attached = unit.empty() || unit == "×" || unit == "%";
  return (std::abs(value) >= 100 ? format_integer(value)
                                 : fmt::format("{:.3g}", value)) +
         (is_attached ? "" : " ") + unit;
}

}  // namespace

Lesson::Lesson(int number)
    : Document(catalogue.at(number - 1).name,
               fmt::format("Lesson {:02}: {}", number,
                           catalogue.at(number - 1).title)),
      entry_(catalogue.at(number - 1)),
      pager_(std::make_shared<Pager>(stdout)) {}

void Lesson::add_alpha_option(double& alpha) {
  options().add_positive("--alpha", alpha, "The learning rate");
}

void Lesson::add_iterations_option(std::size_t& iterations,
                                   std::size_t max_count) {
  options().add_count("--iterations", iterations, 1, max_count,
                      "Steps of descent");
}

void Lesson::add_size_option(std::size_t& size, std::size_t element_bytes,
                             const std::string& help) {
  const auto parse_size = [&size, element_bytes](const std::string& text) {
    size = parse_count(text, 1, std::string::npos);
    const std::size_t max_size = get_usable_memory() / element_bytes;
    if (size > max_size) {
      throw std::invalid_argument(fmt::format(
          "{} needs {:.1f} GB, more than memory can hold; the maximum is {}",
          text,
          static_cast<double>(size) * static_cast<double>(element_bytes) /
              1e9,
          max_size));
    }
  };
  options().add_option("--size", "N", parse_size,
                       fmt::format("{} (default {})", help, size));
}

int Lesson::run(int argc, char** argv, const std::function<void()>& body) {
  return run_command_line(argc, argv, [&] { return run_body(body); });
}

int Lesson::run_body(const std::function<void()>& body) {
  const bool is_report = is_report_ && is_report_();
  const bool in_course = std::getenv(in_course_variable) != nullptr;
  const auto next_index = static_cast<std::size_t>(entry_.number);
  const bool has_next = next_index < catalogue.size() && !is_report;
  if (!no_pause_ && !is_report && !options().is_given("--markdown")) {
    pager_->enable_paging(get_terminal_style(plain_));
  }
  int quit_status = quit_within_status;
  try {
    if (pager_->is_paging()) record_lesson_opened(entry_.name);
    open_page(entry_.part, pager_);
    body();
    if (failure_count_ > 0) {
      say("**{} of {} checks failed** on {}.", failure_count_, check_count_,
          simd_target());
    }
    if (has_next) {
      renderer_->write_callout(
          "Next", fmt::format("{} (`./learn {}`)",
                              catalogue[next_index].title, next_index + 1));
    }
    finish_page();
    quit_status = quit_after_status;
    if (pager_->is_paging()) record_lesson_finished(entry_.name);
    if (has_next && in_course) pager_->pause_output();
  } catch (const QuitRequest&) {
    if (in_course) return quit_status;
  }
  return failure_count_ > 0 ? 1 : 0;
}

void Lesson::section(std::string_view title) {
  if (section_count_++ > 0) pager_->pause_output();
  Document::section(title);
}

void Lesson::compare(const std::vector<std::string>& regions) {
  std::vector<Listing> listings(regions.size());
  std::ranges::transform(regions, listings.begin(), find_listing);
  renderer_->write_listings(listings);
}

void Lesson::check(std::string_view label, std::span<const double> values,
                   std::string_view reference, bool applies) {
  const Comparison result = compare_with_reference(values, reference);
  std::string text = fmt::format("{}: {}", label, result.formatted);
  if (applies && !result.matches) {
    text = fmt::format("{}: {}, but it should be {}", label,
                       values.size() == 1 ? fmt::format("{}", values[0])
                                          : format_vector(values, 15),
                       reference);
  }
  check_that(text, result.matches, applies);
}

void Lesson::check_that(std::string_view claim, bool passed, bool applies) {
  if (!applies) {
    renderer_->write_check(
        CheckOutcome::skipped,
        std::string(claim) + " (check skipped in this run)");
    return;
  }
  ++check_count_;
  if (!passed) ++failure_count_;
  renderer_->write_check(passed ? CheckOutcome::passed : CheckOutcome::failed,
                         claim);
}

Guess Lesson::guess(std::string_view question, std::string_view unit) {
  renderer_->write_callout("Guess first", question);
  return {.value = pager_->ask_number(), .unit = std::string(unit)};
}

void Lesson::reveal(const Guess& guess, double measured) {
  std::string text = format_quantity(measured, guess.unit) + ".";
  if (guess.value) {
    text += " You guessed " + format_quantity(*guess.value, guess.unit) + ".";
  }
  renderer_->write_callout("Measured", text);
}

Guess Lesson::guess_among(std::string_view question,
                          const std::vector<std::string>& choices) {
  renderer_->write_question("Guess first", question, choices);
  return {.value = pager_->ask_choice(choices.size()), .choices = choices};
}

void Lesson::reveal_choice(const Guess& guess, std::size_t measured) {
  std::string text = to_letter(measured) + ") " + guess.choices.at(measured);
  if (guess.value) {
    const auto guessed = static_cast<std::size_t>(*guess.value);
    text += guessed == measured ? " (as you guessed)"
                                : " (you guessed " + to_letter(guessed) + ")";
  }
  renderer_->write_callout("Measured", text);
}

void Lesson::recap(const std::vector<std::string>& points) {
  section("Recap");
  bullets(points);
}

void Lesson::questions(const std::vector<Question>& questions) {
  section("Questions");
  int number = 0;
  for (const auto& [text, choices, letter, explanation] : questions) {
    const auto correct = static_cast<std::size_t>(letter - 'a');
    if (correct >= choices.size()) {
      throw std::logic_error("the answer is not among the choices of: " +
                             text);
    }
    renderer_->write_question("", fmt::format("**{}.** {}", ++number, text),
                              choices);
    const auto reply = pager_->ask_choice(choices.size());
    if (reply) record_answer(entry_.name, number, *reply == correct);
    const std::string answer = fmt::format("({}) {}", letter, explanation);
    if (!reply) {
      renderer_->write_answer(answer);
    } else if (*reply == correct) {
      renderer_->write_callout("Right", explanation);
    } else {
      renderer_->write_callout("No, the answer is", answer);
    }
  }
}

void Lesson::exercises(std::initializer_list<std::string_view> names) {
  renderer_->write_callout(
      names.size() == 1 ? "Exercise" : "Exercises",
      fmt::format("`./learn check {}`",
                  fmt::join(std::span(names), "`, `./learn check ")));
}

}  // namespace lanefit::kit
