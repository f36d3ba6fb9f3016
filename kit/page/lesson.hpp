// A Document that also pauses, checks values, asks questions and saves the
// reader's progress. document.hpp lists the calls for text, tables and
// figures.
//
//   int main(int argc, char** argv) {
//     Lesson lesson(8);
//     double alpha = 5e-7;
//     lesson.add_alpha_option(alpha);
//     return lesson.run(argc, argv, [&] {
//       lesson.opening("How do you find the weights?");
//       explain_one_step(lesson, alpha);
//       write_recap(lesson);
//     });
//   }
#pragma once

#include <span>

#include "kit/page/catalogue.hpp"
#include "kit/page/document.hpp"

namespace lanefit::kit {

class Lesson : public Document {
 public:
  explicit Lesson(int number);  // its number in catalogue.hpp

  void add_alpha_option(double& alpha);
  // `max_count` is what this lesson can finish in about a minute.
  void add_iterations_option(std::size_t& iterations, std::size_t max_count);
  // Rejects a size for which size · `element_bytes` exceeds the memory.
  void add_size_option(std::size_t& size, std::size_t element_bytes,
                       const std::string& help);

  // Like Document::run, but names the next lesson, and returns 1 after a
  // failed check.
  int run(int argc, char** argv, const std::function<void()>& body);

  // If `is_report` returns true once the options are parsed, the run has no
  // pauses, no next lesson and no saved progress.
  void set_report_condition(std::function<bool()> is_report) {
    is_report_ = std::move(is_report);
  }

  // The question that the lesson answers.
  void opening(std::string_view question) { say("**{}**", question); }
  void section(std::string_view title) override;  // pauses first

  // A paragraph set apart, such as where the course notes differ.
  template <typename... Args>
  void aside(fmt::format_string<Args...> text, Args&&... args) {
    renderer_->write_callout("Note",
                             fmt::format(text, std::forward<Args>(args)...));
  }

  // `text` is for the terminal and may have several lines; `tex` is for the
  // book, without dollar signs.
  void formula(std::string_view text, std::string_view tex) {
    renderer_->write_formula(text, tex);
  }

  // An interactive figure. Piped output and the plain book show it at
  // `start`, which need not be one of its stops.
  //
  //   Snapshot draw_curve(double alpha) {
  //     static const Dataset houses = standardize_features(ames());  // made
  //     only once const Descent run = train(houses.x, houses.y, alpha, 40);
  //     return {{Plot{.series = {make_learning_curve("", run)}}},
  //             fmt::format("At α = {:g}, J {}.", alpha,
  //             describe_descent(run))};
  //   }
  //   const LiveFigure live_curve("α", log_stops(0.001, 3, 10), draw_curve);
  //   …
  //   lesson.live(live_curve, 0.3);
  //
  // The function also runs in the browser, on one thread, at every move. Keep
  // it to about 10 ms natively, and make it deterministic across machines.
  // Fix the axes, so that only the data moves.
  void live(const LiveFigure& figure, double start) {
    renderer_->write_live_figure(figure, start);
  }

  // Shows the source between the comments [region] and [/region], from the
  // lesson's own file or else from kernels/, kit/ or bench/. Several
  // regions are side by side if they fit. An unknown name throws.
  void show(std::string_view region) { compare({std::string(region)}); }
  void compare(const std::vector<std::string>& regions);

  // Checks. A reference is written as it would be printed: "918.13",
  // "-2.7262e-3", "7,837", "[0.3, 0.54]". The value must match to one unit in
  // the last digit, or to a relative 1e-12 if there is no decimal point.
  // Set `applies` to false when the reader's options change the experiment.

  void check(std::string_view label, double value, std::string_view reference,
             bool applies = true) {
    check(label, std::span(&value, 1), reference, applies);
  }
  void check(std::string_view label, std::span<const double> values,
             std::string_view reference, bool applies = true);
  void check_that(std::string_view claim, bool passed, bool applies = true);

  // Guesses: ask before measuring, reveal afterwards. In a non-interactive
  // run the question is printed and `reveal` gives only the result.

  Guess guess(std::string_view question, std::string_view unit = "×");
  void reveal(const Guess& guess, double measured);
  // A multiple-choice guess; `measured` is the index of the correct choice.
  Guess guess_among(std::string_view question,
                    const std::vector<std::string>& choices);
  void reveal_choice(const Guess& guess, std::size_t measured);

  // The ending, in this order.

  void recap(const std::vector<std::string>& points);
  void questions(const std::vector<Question>& questions);
  template <typename... Args>
  void try_this(fmt::format_string<Args...> text, Args&&... args) {
    renderer_->write_callout("Try this",
                             fmt::format(text, std::forward<Args>(args)...));
  }
  void exercises(std::initializer_list<std::string_view> names);

 private:
  int run_body(const std::function<void()>& body);

  const CatalogueEntry& entry_;
  std::shared_ptr<page::Pager> pager_;
  std::function<bool()> is_report_;
  int section_count_ = 0;
  int check_count_ = 0;
  int failure_count_ = 0;
};

}  // namespace lanefit::kit
