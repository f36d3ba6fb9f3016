#include "kit/page/document.hpp"

#include <algorithm>

#include "lanefit/machine.hpp"

namespace lanefit::kit {

Document::Document(std::string_view program, const std::string& title)
    : program_(program), title_(title) {}

Document::Document(std::unique_ptr<page::Renderer> renderer)
    : renderer_(std::move(renderer)) {}

void Document::add_degree_option(int& degree, int max_degree) {
  const auto parse_degree = [&degree, max_degree](const std::string& text) {
    degree = static_cast<int>(parse_count(text, 1, max_degree));
  };
  options_.add_option("--degree", "N", parse_degree,
                      fmt::format("The highest power (default {})", degree));
}

int Document::run(int argc, char** argv, const std::function<void()>& body) {
  return run_command_line(argc, argv, [&] {
    open_page("", nullptr);
    body();
    finish_page();
    return 0;
  });
}

void Document::table(Table table) {
  for (const auto& row : table.rows) {
    table.header.resize(std::max(table.header.size(), row.size()));
  }
  for (auto& row : table.rows) {
    row.resize(table.header.size());
  }
  renderer_->write_table(table);
}

void Document::open_page(std::string_view part,
                         std::shared_ptr<page::Pager> pager) {
  renderer_ =
      options_.is_given("--markdown")
          ? page::make_markdown_renderer(markdown_directory_, program_)
          : page::make_terminal_renderer(page::get_terminal_style(plain_),
                                         std::move(pager));
  renderer_->write_title(title_, part);
}

int Document::run_command_line(int argc, char** argv,
                               const std::function<int()>& body) {
  const auto parse_threads = [](const std::string& text) {
    set_threads(static_cast<int>(parse_count(text, 0, max_threads)));
  };
  options_.add_option(
      "--simd", "TARGET", set_simd_target,
      "SIMD instructions to use (default " + simd_target() + ")");
  options_.add_option("--threads", "N", parse_threads,
                      "Threads to use (default 0, meaning all cores)");
  options_.add_flag("--plain", plain_, "Print ASCII only, without color");
  options_.add_flag("--no-pause", no_pause_, "Never wait for the keyboard");
  options_.add_option(
      "--markdown", "DIR",
      [this](const std::string& text) { markdown_directory_ = text; },
      "Write the page there as Markdown and SVG");
  return options_.run(argc, argv,
                      [&] { return prepare_ && !prepare_() ? 0 : body(); });
}

}  // namespace lanefit::kit
