// `lanefit book`: runs the lessons, and builds a static web site from their
// output and the source. The site needs neither a network nor scripts.

#include <fmt/format.h>

#include "kit/program/command_line.hpp"
#include "kit/program/process.hpp"
#include "lanefit/machine.hpp"
#include "tools/book/pages.hpp"
#include "tools/book/symbols.hpp"

namespace lanefit::book {
namespace {

int write_book(const std::string& output_directory,
               const std::string& source_address,
               const std::vector<std::string>& lesson_options, bool is_live) {
  // Check the preconditions first, since the lessons take minutes.
  require_pandoc();
  find_ctags();
  const Site site(output_directory);
  site.require_replaceable("index.html");
  if (is_live) build_live_modules();

  // Sequentially, since many lessons run benchmarks.
  std::vector<Page> lessons;
  std::string errors;
  for (const kit::CatalogueEntry& entry : kit::catalogue) {
    fmt::print(stderr, "Running lesson {:2} of {}: {}\n", entry.number,
               kit::catalogue.back().number, entry.title);
    Page& lesson =
        lessons.emplace_back(run_lesson(entry, lesson_options, site));
    if (!lesson.error.empty()) {
      errors += fmt::format("lanefit book: lesson {} {}\n", lesson.name,
                            lesson.error);
    }
    if (is_live) attach_live_module(lesson, site);
  }

  std::vector<Page> pages = lessons;
  pages.push_back(make_glossary_page(lessons));
  pages.push_back(make_search_page());
  if (const auto report = make_report_page(site)) pages.push_back(*report);
  const std::vector<Page> sources = make_source_pages(lessons, site);
  pages.insert(pages.end(), sources.begin(), sources.end());
  pages.insert(pages.begin(), make_contents_page(pages, source_address));
  fmt::print(stderr, "Typesetting {} pages\n", pages.size());
  render_pages(pages, site);
  site.publish_files();

  fmt::print(stderr, "{}", errors);
  fmt::print("The book is at {}/index.html\n", site.output_directory());
  return errors.empty() ? 0 : 1;
}

}  // namespace
}  // namespace lanefit::book

int main(int argc, char** argv) {
  using namespace lanefit;
  kit::CommandLine options(
      "lanefit book",
      "Runs the lessons and writes the course as a web site.");
  std::string output_directory = kit::get_default_output_directory("book");
  std::string source_address;
  std::size_t thread_count = 0;
  bool is_live = false;
  bool unused = false;
  options.add_string("--output", output_directory, "The output directory");
  options.add_string(
      "--source", source_address,
      "Where its readers can get lanefit, such as a web address");
  options.add_flag("--live", is_live,
                   "Add sliders and a benchmark; needs micromamba");
  options.add_option("--simd", "TARGET", set_simd_target,
                     "SIMD instructions for the lessons to use");
  options.add_count("--threads", thread_count, 0, max_threads,
                    "Threads for them to use; 0 means all cores");
  // The launcher passes these to every command.
  options.add_flag("--plain", unused, "No effect: progress is always ASCII");
  options.add_flag("--no-pause", unused, "No effect: the book never waits");

  return options.run(argc, argv, [&] {
    set_threads(static_cast<int>(thread_count));
    return book::write_book(
        output_directory, source_address,
        {"--simd", simd_target(), "--threads", std::to_string(thread_count)},
        is_live);
  });
}
