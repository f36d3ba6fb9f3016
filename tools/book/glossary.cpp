// The terms that the lessons define, each by putting it in bold.

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "kit/text/text.hpp"
#include "tools/book/markdown.hpp"
#include "tools/book/pages.hpp"

namespace lanefit::book {
namespace {

// Group 1 is bold text. Code and escapes match only so that they are skipped.
constexpr const char* bold_pattern = R"(`[^`]*`|\\.|\*\*((?:\\.|[^*])+)\*\*)";

// Bold also stresses a result or a clause. A term is up to four words with no
// punctuation or "the", and is not a number.
bool is_term(std::string_view bold) {
  return !bold.empty() &&
         find_matches(bold, R"(^\d|[.,:?)`]| the |( .*){4})").empty();
}

// The paragraph `lines[index]` with only `term` in bold. If it ends in a
// colon, it keeps the formula that follows, or else drops its last sentence.
std::string extract_definition(const std::string& term,
                               const std::vector<std::string>& lines,
                               std::size_t index) {
  std::string text =
      replace_matches(lines[index], bold_pattern, [&](const Match& m) {
        return std::string(m[1].empty() || m[1] == term ? m[0] : m[1]);
      });
  if (text.starts_with("- ") || text.starts_with("> ")) text.erase(0, 2);
  if (!text.ends_with("\\:")) return text;
  if (index + 2 < lines.size() && lines[index + 2].starts_with("$$")) {
    return text + "\n\n" + lines[index + 2];
  }
  const std::size_t period = text.rfind(". ");
  return period != std::string::npos && period > text.find("**")
             ? text.substr(0, period + 1)
             : text.substr(0, text.size() - 2) + ".";
}

}  // namespace

void extract_terms(Page& lesson) {
  const std::vector<std::string> lines = kit::split_lines(lesson.markdown);
  lesson.markdown.clear();
  bool is_code = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string& line = lines[i];
    is_code ^= line.starts_with("```") || line.starts_with("~~~");
    const auto mark_term = [&](const Match& match) {
      const std::string bold(match[1]);
      const std::string anchor =
          "term-" + replace_matches(kit::fold_case(kit::to_ascii(bold)),
                                    "[^a-z0-9]", [](auto&) { return "-"; });
      const bool is_list_label =
          line.starts_with("- ") && match[0].data() == &line[2];
      if (is_code || line.starts_with('|') || is_list_label ||
          !is_term(bold) ||
          std::ranges::count(lesson.terms, anchor, &Term::anchor) > 0) {
        return std::string(match[0]);
      }
      lesson.terms.push_back(
          {bold, anchor, extract_definition(bold, lines, i)});
      return fmt::format("[**{}**]{{#{} .term}}", bold, anchor);
    };
    lesson.markdown += replace_matches(line, bold_pattern, mark_term) + "\n";
  }
}

Page make_glossary_page(const std::vector<Page>& lessons) {
  std::map<std::string, std::string> entries;  // sorted by their anchors
  for (const Page& lesson : lessons) {
    for (const Term& term : lesson.terms) {
      std::string& entry = entries[term.anchor];
      if (entry.empty()) entry = fmt::format("### {}\n\n", term.name);
      entry += fmt::format("{}\n\n[Lesson {}: {}]({}#{}){{.origin}}\n\n",
                           term.definition, lesson.label,
                           escape_markdown(lesson.title),
                           lesson.get_filename(), term.anchor);
    }
  }
  std::string markdown =
      "# Glossary\n\nEach term, in the words of the lesson that defines "
      "it.\n\n";
  char letter = 0;
  for (const auto& [anchor, entry] : entries) {
    if (const char first = anchor[anchor.find('-') + 1]; first != letter) {
      letter = first;
      markdown += fmt::format("## {:c}\n\n", std::toupper(letter));
    }
    markdown += entry;
  }
  return {.name = "glossary",
          .part = "Reference",
          .title = "Glossary",
          .summary = "Every term that the lessons define.",
          .markdown = markdown};
}

}  // namespace lanefit::book
