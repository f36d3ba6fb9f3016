// A page of text, tables and figures, which is printed on the terminal or
// written as Markdown. A tool's report is a Document; a Lesson extends one.
//
// Prose, table cells and labels may contain `code` and **emphasis**. Nothing
// else is markup, so w* and x_j are unchanged. Pass text that came from a
// user through `escape_markup`.
#pragma once

#include <fmt/format.h>

#include <functional>

#include "kit/page/renderer.hpp"
#include "kit/program/command_line.hpp"
#include "kit/program/progress.hpp"
#include "kit/text/numbers.hpp"

namespace lanefit::kit {

class Document {
 public:
  // `run` selects the renderer from the command line.
  Document(std::string_view program, const std::string& title);
  // For a program that parses its own command line and does not call `run`.
  explicit Document(std::unique_ptr<page::Renderer> renderer);
  virtual ~Document() = default;

  // Declare options before `run`; each variable holds its default.
  CommandLine& options() { return options_; }
  void add_degree_option(int& degree, int max_degree);

  // `prepare` runs after the options are parsed and before the title is
  // printed. If it returns false there is no page, and `run` returns 0.
  void set_prepare_callback(std::function<bool()> prepare) {
    prepare_ = std::move(prepare);
  }

  // Parses the options, calls `body`, and returns the exit status: 2 after an
  // exception.
  int run(int argc, char** argv, const std::function<void()>& body);
  void finish_page() { renderer_->finish_page(); }  // `run` calls this

  virtual void section(std::string_view title) {
    renderer_->write_heading(title);
  }
  // One paragraph.
  template <typename... Args>
  void say(fmt::format_string<Args...> text, Args&&... args) {
    paragraph(fmt::format(text, std::forward<Args>(args)...));
  }
  void paragraph(std::string_view text) { renderer_->write_paragraph(text); }
  void bullets(const std::vector<std::string>& items) {
    renderer_->write_bullets(items);
  }
  void table(Table table);  // short rows are padded with empty cells
  void figure(const Figure& figure) { renderer_->write_figure(figure); }
  // No markup; the spacing is preserved.
  void preformatted(std::string_view text) {
    renderer_->write_preformatted(text);
  }

 protected:
  // Creates the renderer and writes the title. `pager` may be null.
  void open_page(std::string_view part, std::shared_ptr<page::Pager> pager);
  // Parses the options, calls `prepare_`, and returns the result of `body`.
  int run_command_line(int argc, char** argv,
                       const std::function<int()>& body);

  std::unique_ptr<page::Renderer> renderer_;
  bool plain_ = false;
  bool no_pause_ = false;

 private:
  std::string program_;
  std::string title_;
  CommandLine options_{program_, title_};
  std::string markdown_directory_;
  std::function<bool()> prepare_;
};

}  // namespace lanefit::kit
