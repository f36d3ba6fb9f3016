// Converts Markdown to HTML. The files in design/ define the pages' style.

#include <fmt/format.h>

#include <stdexcept>

#include "kit/program/process.hpp"
#include "tools/book/pages.hpp"
#include "tools/book/sources.hpp"

namespace lanefit::book {

constexpr const char* input_format =
    "--from=gfm+tex_math_dollars+attributes+bracketed_spans";

void require_pandoc() {
  const int status = kit::run_process({"pandoc", input_format},
                                      {.out = kit::Stream::discard})
                         .status;
  if (status != 0) {
    throw std::runtime_error(fmt::format(
        "the book needs pandoc 2.17 or later, {}; install it with "
        "\"apt-get install pandoc\" or \"brew install pandoc\"",
        status == kit::spawn_failure_status
            ? "which is not on the PATH"
            : "and the one on the PATH failed"));
  }
}

void render_pages(const std::vector<Page>& pages, const Site& site) {
  for (const auto& [path, text] : get_embedded_files()) {
    if (path.starts_with("tools/book/design/")) {
      site.stage_file(path.substr(path.rfind('/') + 1), text);
    }
  }
  const std::string directory = site.staging_directory() + "/";
  for (std::size_t i = 0; i < pages.size(); ++i) {
    const Page& page = pages[i];
    // pandoc escapes the values of metadata.
    std::vector<std::string> command{
        "pandoc",
        input_format,
        "--defaults=" + directory + "pandoc.yaml",
        "--metadata=pagetitle:" + page.title,
        "--metadata=part:" + page.part,
        "--metadata=machine:" + describe_machine(),
        "--metadata=label:" + page.label,
        "--metadata=name:" + page.name,
        "--output=" + directory + page.get_filename(),
        site.stage_file(page.name + ".md", page.markdown)};
    const auto add_link = [&](const std::string& key, const Page& target) {
      command.push_back("--metadata=" + key + ":" + target.get_filename());
      command.push_back("--metadata=" + key + "-title:" + target.title);
    };
    if (i > 0) add_link("previous", pages[i - 1]);
    if (i + 1 < pages.size()) add_link("next", pages[i + 1]);
    for (const Page& lesson : pages) {
      if (!lesson.label.empty()) add_link("lesson-" + lesson.label, lesson);
    }
    if (kit::run_process(command).status != 0) {
      throw std::runtime_error("pandoc failed on " + page.get_filename());
    }
  }
}

}  // namespace lanefit::book
