// A lesson's page is the Markdown that the lesson writes when it runs.

#include <fmt/format.h>

#include <algorithm>

#include "kit/program/files.hpp"
#include "kit/program/process.hpp"
#include "kit/text/text.hpp"
#include "tools/book/markdown.hpp"
#include "tools/book/pages.hpp"
#include "tools/book/sources.hpp"

namespace lanefit::book {
namespace {

std::string describe_exit_status(int status) {
  if (status == kit::spawn_failure_status) {
    return "could not be started; is it built?";
  }
  return status > 128 ? fmt::format("was ended by signal {}", status - 128)
                      : fmt::format("stopped with status {}", status);
}

// Links the path above an excerpt to its first line. An excerpt has lost its
// indentation and the region markers inside it.
std::string link_excerpt(const Match& listing) {
  const std::string path(listing[1]);
  if (!get_embedded_files().contains(path)) return std::string(listing[0]);
  const auto source = kit::split_lines(get_embedded_files().at(path));
  const auto excerpt = kit::split_lines(listing[3]);
  std::vector<std::size_t> numbers;
  for (std::size_t i = 0; i < source.size(); ++i) {
    if (!is_region_marker(source[i])) numbers.push_back(i + 1);
  }
  const auto first = std::search(
      numbers.begin(), numbers.end(), excerpt.begin(), excerpt.end(),
      [&](std::size_t number, const std::string& line) {
        return source[number - 1].ends_with(line);
      });
  return fmt::format(
      "[`{}`]({}){}", path,
      get_source_url(path, first == numbers.end() ? 0 : *first), listing[2]);
}

// Replaces a list of `./learn check` commands by their exercises' tasks.
std::string expand_exercises(const Match& callout) {
  std::string markdown;
  for (const Match& command : find_matches(callout[0], R"(check (\w+))")) {
    for (const auto& [path, text] : get_embedded_files()) {
      if (!path.starts_with("lessons/exercises/") ||
          path.substr(path.find('_') + 1) !=
              fmt::format("{}.cpp", command[1])) {
        continue;
      }
      markdown += fmt::format(
          "<div class=\"exercise\">\n\n**Exercise:** {}Write your answer in "
          "`{}`, and check it with `./learn {}`.\n\n</div>\n\n",
          format_comment(text.substr(0, text.find("// Check your answer"))),
          path, command[0]);
    }
  }
  return markdown.empty() ? std::string(callout[0]) : markdown;
}

}  // namespace

Page run_lesson(const kit::CatalogueEntry& entry,
                const std::vector<std::string>& options, const Site& site) {
  Page page{.name = std::string(entry.name),
            .part = std::string(entry.part),
            .label = fmt::format("{:02}", entry.number),
            .title = std::string(entry.title)};
  std::vector<std::string> command{
      kit::get_executable_directory() + "/../lessons/" + page.name,
      "--markdown", site.staging_directory()};
  command.insert(command.end(), options.begin(), options.end());
  const auto [status, output] = kit::run_process(
      command, {.out = kit::Stream::capture, .err = kit::Stream::capture});

  const auto markdown =
      kit::read_file(site.staging_directory() + "/" + page.name + ".md");
  if (!markdown || status > 1) {
    page.error =
        describe_exit_status(status) + (output.empty() ? "" : ":\n" + output);
    page.summary = "This lesson did not run.";
    page.markdown = fmt::format(
        "# Lesson {}: {}\n\n{} Try `./learn {}` by itself.\n\n{}", page.label,
        escape_markdown(page.title), page.summary, entry.number,
        format_code_block(page.name + " " + page.error));
    return page;
  }
  if (status == 1) page.error = "failed a check, which its page marks";

  // A lesson opens with a question in bold.
  const auto questions = find_matches(*markdown, R"(\n\*\*(.*)\*\*\n)");
  if (!questions.empty()) page.summary = questions[0][1];
  page.markdown = replace_matches(
      *markdown, R"(`(\S+)`(\n\n```cpp\n((?:.*\n)*?)```))", link_excerpt);
  extract_terms(page);
  page.markdown =
      replace_matches(page.markdown, R"(> \*\*Exercise.*)", expand_exercises);
  return page;
}

}  // namespace lanefit::book
