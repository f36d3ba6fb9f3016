#include "tools/book/markdown.hpp"

#include <fmt/format.h>

#include <map>
#include <regex>

#include "kit/text/text.hpp"

namespace lanefit::book {

std::vector<Match> find_matches(std::string_view text, const char* pattern) {
  static std::map<std::string, std::regex> cache;
  const std::regex& regex = cache.try_emplace(pattern, pattern).first->second;
  std::vector<Match> matches;
  std::cregex_iterator match(text.data(), text.data() + text.size(), regex);
  for (; match != std::cregex_iterator(); ++match) {
    Match& groups = matches.emplace_back();
    for (const auto& group : *match) {
      groups.emplace_back(group.first, group.length());
    }
  }
  return matches;
}

std::string replace_matches(
    std::string_view text, const char* pattern,
    const std::function<std::string(const Match&)>& format_replacement) {
  std::string result;
  for (const Match& match : find_matches(text, pattern)) {
    const std::size_t offset = match[0].data() - text.data();
    result.append(text, 0, offset).append(format_replacement(match));
    text.remove_prefix(offset + match[0].size());
  }
  return result.append(text);
}

std::string escape_markdown(std::string_view text) {
  return replace_matches(kit::make_printable(text), "`[^`]*`|([[:punct:]])",
                         [](const Match& match) {
                           return (match[1].empty() ? "" : "\\") +
                                  std::string(match[0]);
                         });
}

std::string format_code_block(std::string_view code,
                              std::string_view attributes) {
  std::string fence = "~~~";
  while (code.find(fence) != std::string_view::npos)
    fence += '~';
  return fmt::format("{0} {{{1}}}\n{2}{3}{0}\n\n", fence, attributes, code,
                     code.ends_with('\n') ? "" : "\n");
}

std::string format_comment(std::string_view comment) {
  const std::string text = replace_matches(
      comment, "// ?(.*)", [](const Match& m) { return std::string(m[1]); });
  return replace_matches(text, R"(( .*\n)+|(\S.*\n)+)", [](const Match& m) {
    return m[1].empty() ? escape_markdown(m[0]) + "\n\n"
                        : format_code_block(m[0]);
  });
}

}  // namespace lanefit::book
