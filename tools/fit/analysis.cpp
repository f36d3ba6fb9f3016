#include "tools/fit/analysis.hpp"

#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <sstream>
#include <stdexcept>
#include <vector>

#include "kit/data/datasets.hpp"
#include "kit/program/progress.hpp"
#include "kit/text/text.hpp"
#include "tools/fit/workflow/json.hpp"

namespace lanefit::workflow {
namespace {

Penalty parse_penalty(const std::string& text) {
  if (text == "auto") return {};
  std::istringstream stream(text);
  double lambda = 0.0;
  if (!(stream >> lambda) || !stream.eof() || lambda < 0) {
    throw std::invalid_argument("it must be auto, or a number from 0 up");
  }
  return {lambda};
}

void declare_options(kit::Document& page, Options& options) {
  kit::CommandLine& line = page.options();
  Request& request = options.request;
  line.add_string("FILE", options.file,
                  "A table as text; - for standard input (default Ames)");
  line.add_string("--target", request.target,
                  "The column to predict: name or number (default last)");
  line.add_variadic("--features", "COL", request.features,
                    "The columns to predict it from (default all numeric)");
  line.add_variadic("--categories", "COL", request.categories,
                    "Columns of labels, to turn into 0-or-1 features");
  line.add_variadic("--drop", "COL", request.drop, "Columns to leave out");
  page.add_degree_option(request.degree, max_degree);
  line.add_choice("--solver", options.solver, {"exact", "descent"},
                  "Where the reported weights come from");
  line.add_option(
      "--ridge", "LAMBDA",
      [&options](const std::string& text) {
        options.ridge = parse_penalty(text);
      },
      "A penalty on large weights, or auto to choose one");
  line.add_string("--predict", options.predict,
                  "A second table, whose rows each get a prediction");
  line.add_flag("--json", options.json, "Print only the results, as JSON");
  const auto read_decimal = [&request](const std::string& mark) {
    if (mark != "point" && mark != "comma") {
      throw std::invalid_argument("it must be point or comma");
    }
    request.reading.decimal =
        mark == "point" ? table::Decimal::point : table::Decimal::comma;
  };
  line.add_option("--decimal", "MARK", read_decimal,
                  "point or comma, where 1,234 leaves it in doubt");
  const auto read_header = [&request](const std::string& text) {
    request.reading.header_line = kit::parse_count(text, 0, table::max_lines);
  };
  line.add_option("--header", "LINE", read_header,
                  "The line with the column names, or 0 for none");
  line.add_variadic("--skip", "LINE", options.skip,
                    "Lines to leave out, by number: 7 or 2-5");
  line.add_list("--missing", request.missing,
                "A missing value, such as -999; COL=-999 for one column");
  line.add_flag("--as-is", request.reading.as_is,
                "Take every doubted row and value as data");
}

// "7", "2-5" or "2,7", each as ranges of lines.
auto parse_line_ranges(const std::vector<std::string>& items) {
  std::vector<std::pair<std::size_t, std::size_t>> ranges;
  try {
    for (const std::string& item : items) {
      std::istringstream list(item);
      for (std::string range; std::getline(list, range, ',');) {
        const std::size_t dash = range.find('-', 1);
        const std::size_t first =
            kit::parse_count(range.substr(0, dash), 1, table::max_lines);
        ranges.emplace_back(first, kit::parse_count(range.substr(dash + 1),
                                                    first, table::max_lines));
      }
    }
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(std::string("--skip: ") + error.what());
  }
  return ranges;
}

// In `--features size age houses.csv`, the list swallows the file's name.
bool extract_file_argument(std::vector<std::string>& list,
                           std::string& file) {
  if (list.size() < 2) return false;
  if (list.back() != "-" && access(list.back().c_str(), F_OK) != 0)
    return false;
  file = list.back();
  list.pop_back();
  return true;
}

// Says what a long wait is for, and counts the megabytes after it.
class ReadingProgress {
 public:
  explicit ReadingProgress(const std::string& file)
      : spinner_("reading " + kit::truncate_text(file, 40)) {}
  ~ReadingProgress() { print_status(kit::repeat_text(" ", status_width_)); }

  void update(std::uint64_t bytes) {
    if (Clock::now() < next_) return;
    next_ = Clock::now() + std::chrono::milliseconds(100);
    print_status(fmt::format(" {} MB", bytes / 1'000'000));
  }

 private:
  using Clock = std::chrono::steady_clock;

  void print_status(const std::string& text) {
    status_width_ = text.size();
    std::fputs((text + kit::repeat_text("\b", status_width_)).c_str(),
               stderr);
  }

  kit::Progress spinner_;  // appears after a second
  Clock::time_point next_ = Clock::now() + std::chrono::milliseconds(1100);
  std::size_t status_width_ = 0;
};

Problem read_with_progress(const Source& source, const Options& options) {
  Request request = options.request;
  request.reading.skip = parse_line_ranges(options.skip);
  const bool typed = options.file == "-" && isatty(STDIN_FILENO) != 0;
  if (isatty(STDERR_FILENO) == 0 || typed)
    return read_problem(source, request);
  ReadingProgress progress(source.name);
  request.reading.on_progress = [&](std::uint64_t bytes) {
    progress.update(bytes);
  };
  return read_problem(source, request);
}

void read_and_fit(Analysis& analysis) {
  const Options& options = analysis.options;
  if (options.file == "-" && options.predict == "-") {
    throw std::invalid_argument("only one file can be standard input");
  }
  const Source source =
      analysis.uses_ames
          ? make_text_source(std::string(kit::ames_csv()), "ames.csv")
          : open_source(options.file);
  const Source new_rows =
      options.predict.empty() ? Source() : open_source(options.predict);

  analysis.problem = read_with_progress(source, options);
  analysis.fit =
      solve(analysis.problem,
            options.solver == "exact" ? Solver::exact : Solver::descent,
            options.ridge);
  if (new_rows.stream) {
    analysis.predictions =
        predict_file(new_rows, analysis.problem, analysis.fit);
  }
}

}  // namespace

void register_analysis(kit::Document& page, Analysis& analysis) {
  declare_options(page, analysis.options);
  page.set_prepare_callback([&page, &analysis] {
    Options& options = analysis.options;
    analysis.uses_ames =
        !page.options().is_given("FILE") &&
        !extract_file_argument(options.request.features, options.file) &&
        !extract_file_argument(options.request.categories, options.file) &&
        !extract_file_argument(options.request.drop, options.file) &&
        !extract_file_argument(options.skip, options.file);
    read_and_fit(analysis);
    if (options.json) {
      fmt::print("{}\n", to_json(analysis.problem, analysis.fit,
                                 analysis.predictions));
    }
    return !options.json;
  });
}

}  // namespace lanefit::workflow
