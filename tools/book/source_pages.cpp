// A page for each group of source files: the files in full, each introduced
// by its opening comment.

#include <fmt/format.h>

#include <algorithm>

#include "kit/text/text.hpp"
#include "tools/book/markdown.hpp"
#include "tools/book/pages.hpp"
#include "tools/book/sources.hpp"
#include "tools/book/symbols.hpp"

namespace lanefit::book {
namespace {

// Links to the lessons that show an excerpt from the page of `path`.
std::string format_lesson_links(const std::string& path,
                                const std::vector<Page>& lessons) {
  const std::string link = "](" + get_page_name(path) + ".html";
  std::string links;
  for (const Page& lesson : lessons) {
    if (lesson.markdown.find(link) == std::string::npos) continue;
    links += fmt::format(
        "{} [{} {}]({})", links.empty() ? "> **Taught in:**" : " ·",
        lesson.label, escape_markdown(lesson.title), lesson.get_filename());
  }
  return links;
}

// The first sentence of the first opening comment. Short headers have none,
// and then the comment on their first function is used.
std::string extract_summary(std::vector<std::string> paths) {
  std::stable_partition(paths.begin(), paths.end(), [](const auto& path) {
    return get_embedded_files().at(path).starts_with("//");
  });
  std::string text;
  for (const std::string& line :
       kit::split_lines(get_embedded_files().at(paths.front()))) {
    if (line.starts_with("// ") && !is_region_marker(line)) {
      text += line.substr(3) + " ";
    } else if (!text.empty()) {
      break;
    }
  }
  const std::size_t period = text.find(". ");
  if (period != std::string::npos) text.resize(period + 1);
  return escape_markdown(text);
}

// code.lua reads the code block's attributes.
std::string format_source_file(const std::string& path,
                               const SymbolIndex& symbols) {
  const std::string_view text = get_embedded_files().at(path);
  const std::string_view comment =
      find_matches(text, R"(^(//(?! \[\S+\]\n).*\n)*\n?)")[0][0];
  std::string hidden_lines;
  std::size_t number = 0;
  for (const std::string& line : kit::split_lines(text)) {
    ++number;
    if (is_region_marker(line)) hidden_lines += fmt::format("{} ", number);
  }
  const std::string attributes =
      fmt::format(R"(#{} .cpp first={} links=" {}" hidden=" {}")",
                  get_anchor(path), std::ranges::count(comment, '\n') + 1,
                  symbols.format_links(path), hidden_lines);
  return fmt::format(
      "## {}\n\n{}`{}`\n\n{}",
      escape_markdown(path.substr(path.rfind('/') + 1)),
      format_comment(comment), path,
      format_code_block(text.substr(comment.size()), attributes));
}

}  // namespace

std::vector<Page> make_source_pages(const std::vector<Page>& lessons,
                                    const Site& site) {
  std::map<std::string, std::vector<std::string>> groups;  // by page name
  for (const char* extension : {".hpp", ".cpp"}) {
    for (const auto& [path, text] : get_embedded_files()) {
      if (path.ends_with(extension))
        groups[get_page_name(path)].push_back(path);
    }
  }

  std::vector<Page> pages;
  SymbolIndex symbols;
  const auto add_page = [&](const std::string& path,
                            const std::string& part) {
    const std::string name = get_page_name(path);
    if (!groups.contains(name) ||
        std::ranges::count(pages, name, &Page::name) > 0)
      return;
    const std::string links = format_lesson_links(path, lessons);
    if (links.empty() && !path.starts_with("kernels/")) return;
    std::string title = get_group_name(path);
    title.replace(title.rfind('/'), 1, " / ");  // allows a line break
    pages.push_back({.name = name,
                     .part = part,
                     .title = title,
                     .summary = extract_summary(groups[name]),
                     .markdown = fmt::format("# {}\n\n{}\n\n",
                                             escape_markdown(title), links)});
    for (const std::string& file : groups[name])
      symbols.add_file(file, site);
  };

  // The links in kernels/README.md give the order, and its headings the
  // parts.
  std::string heading;
  for (const Match& match :
       find_matches(get_embedded_files().at("kernels/README.md"),
                    R"(\n## (.*)|\]\((\S+pp)\))")) {
    if (match[2].empty()) {
      heading = match[1];
    } else {
      add_page("kernels/" + std::string(match[2]),
               "The library · " + heading);
    }
  }
  for (const auto& [prefix, part] :
       {std::pair("kernels/", "The library · Not in its README"),
        std::pair("lessons/", "The lessons' own source"),
        std::pair("", "Other source that the lessons show")}) {
    for (const auto& [path, text] : get_embedded_files()) {
      if (path.starts_with(prefix)) add_page(path, part);
    }
  }

  for (Page& page : pages) {
    for (const std::string& path : groups[page.name]) {
      page.markdown += format_source_file(path, symbols);
    }
  }
  return pages;
}

}  // namespace lanefit::book
