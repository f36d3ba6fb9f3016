// A document as GitHub-flavored Markdown, with TeX between dollar signs.

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "kit/page/markup.hpp"
#include "kit/page/renderer.hpp"
#include "kit/page/table_layout.hpp"
#include "kit/program/files.hpp"
#include "kit/text/text.hpp"

namespace lanefit::kit::page {
namespace {

// Longer than any run of backticks in `text`, which thus cannot close it.
std::string make_fence(std::string_view text, std::size_t min_length) {
  std::size_t run = 0;
  for (const char c : text) {
    run = c == '`' ? run + 1 : 0;
    min_length = std::max(min_length, run + 1);
  }
  return repeat_text("`", min_length);
}

std::string escape_markdown(const std::string& text) {
  const std::size_t after_number = text.find_first_not_of(" 0123456789");
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto is_any_of = [&](std::string_view set) {
      return set.find(text[i]) != std::string_view::npos;
    };
    const bool starts_list = i == after_number && is_any_of("-+=.)");
    const bool in_url =
        text[i] == '.' && i >= 3 && std::tolower(text[i - 1] & 0x7F) == 'w';
    if (is_any_of("\\`*_[]<>#|$&~@:{") || starts_list || in_url) {
      result += '\\';
    }
    result += text[i];
  }
  return result;
}

std::string format_code_span(const std::string& text, bool in_table) {
  std::string code;
  for (const char c : text) {
    code += in_table && c == '|' ? "\\|" : std::string(1, c);
  }
  const std::string fence = make_fence(code, 1);
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "",
                     code);
}

std::string format_inline(std::string_view markup, bool in_table = false) {
  std::string result;
  for (const auto& [text, font] : parse_markup(markup)) {
    const std::size_t start = text.find_first_not_of(' ');
    if (font == Font::code) {
      result += format_code_span(text, in_table);
    } else if (font == Font::regular || start == std::string::npos) {
      result += escape_markdown(text);
    } else {
      // Markdown's emphasis may not begin or end with a space.
      const std::size_t end = text.find_last_not_of(' ') + 1;
      result += fmt::format("{}**{}**{}", text.substr(0, start),
                            escape_markdown(text.substr(start, end - start)),
                            text.substr(end));
    }
  }
  return result.erase(0, result.find_first_not_of(' '));
}

class Markdown final : public Renderer {
 public:
  Markdown(const std::string& directory, std::string_view name)
      : directory_(directory), name_(name) {
    std::filesystem::create_directories(directory_);
  }

  void write_title(std::string_view text, std::string_view) override {
    add_block(fmt::format("# {}", text));
  }

  void write_heading(std::string_view text) override {
    add_block("## " + format_inline(text));
  }

  void write_paragraph(std::string_view text) override {
    add_block(format_inline(text));
  }

  void write_callout(std::string_view title, std::string_view text) override {
    add_block(fmt::format("> **{}:** {}", title, format_inline(text)));
  }

  void write_bullets(const std::vector<std::string>& items) override {
    for (const std::string& item : items) {
      page_ += "- " + format_inline(item) + "\n";
    }
    page_ += "\n";
  }

  void write_question(std::string_view title, std::string_view text,
                      const std::vector<std::string>& choices) override {
    title.empty() ? write_paragraph(text) : write_callout(title, text);
    for (std::size_t i = 0; i < choices.size(); ++i) {
      page_ +=
          "- **" + to_letter(i) + ")** " + format_inline(choices[i]) + "\n";
    }
    page_ += "\n";
  }

  void write_answer(std::string_view text) override {
    add_block("<details>\n<summary>Answer</summary>");
    write_paragraph(text);
    add_block("</details>");
  }

  void write_formula(std::string_view, std::string_view tex) override {
    add_block("$$" + make_printable(tex) + "$$");
  }

  void write_table(const Table& table) override {
    add_row(table.header);
    for (std::size_t j = 0; j < table.header.size(); ++j) {
      page_ += is_numeric(table, j) ? "|--:" : "|:--";
    }
    page_ += "|\n";
    for (const auto& cells : table.rows) {
      add_row(cells);
    }
    page_ += "\n";
  }

  void write_figure(const Figure& figure) override {
    const std::string file = fmt::format("{}-{}.svg", name_, ++figure_count_);
    write_file(directory_ / file, paint_svg(figure));
    add_block(fmt::format("![{}]({})",
                          escape_markdown(describe_figure(figure)), file));
  }

  // The live book's script adds a slider to this element.
  void write_live_figure(const LiveFigure& live, double start) override {
    add_block(
        fmt::format(R"(<div class="live" data-figure="{}" data-start="{}">)",
                    live.number(), start));
    const Snapshot snapshot = live.at(start);
    for (const Figure& each : snapshot.figures) {
      write_figure(each);
    }
    write_paragraph(snapshot.sentence);
    add_block("</div>");
  }

  void write_preformatted(std::string_view text) override {
    add_code_block("text", split_printable_lines(text));
  }

  void write_listings(const std::vector<Listing>& listings) override {
    for (const Listing& listing : listings) {
      add_block(format_code_span(listing.file, false));
      add_code_block("cpp", listing.lines);
    }
  }

  void write_check(CheckOutcome outcome, std::string_view text) override {
    add_block(fmt::format("{} {}", to_symbol(outcome), format_inline(text)));
  }

  void finish_page() override {
    write_file(directory_ / (name_ + ".md"), page_);
  }

 private:
  void add_block(const std::string& text) { page_ += text + "\n\n"; }

  void add_row(const std::vector<std::string>& cells) {
    for (const std::string& cell : cells) {
      page_ += "| " + format_inline(cell, true) + " ";
    }
    page_ += "|\n";
  }

  void add_code_block(std::string_view language,
                      const std::vector<std::string>& lines) {
    std::string text;
    for (const std::string& line : lines) {
      text += line + "\n";
    }
    add_block(
        fmt::format("{0}{1}\n{2}{0}", make_fence(text, 3), language, text));
  }

  std::filesystem::path directory_;
  std::string name_;
  std::string page_;
  int figure_count_ = 0;
};

}  // namespace

std::unique_ptr<Renderer> make_markdown_renderer(const std::string& directory,
                                                 std::string_view name) {
  return std::make_unique<Markdown>(directory, name);
}

}  // namespace lanefit::kit::page
