// The table of contents, and the reference pages that need no lesson.

#include <fmt/format.h>

#include "kit/program/files.hpp"
#include "kit/program/process.hpp"
#include "kit/timing/hardware.hpp"
#include "lanefit/machine.hpp"
#include "tools/book/markdown.hpp"
#include "tools/book/pages.hpp"

namespace lanefit::book {
namespace {

constexpr std::string_view introduction = R"(# lanefit

**Multiple linear regression, from the notation to a fit that uses every lane
of your CPU.**

Each lesson is a small C++ program, and its page is what that program wrote
when it ran. The code on a page is the code that made its numbers. After the
lessons comes the library that they call, in an order that suits reading.

> **Run on:** {}. Caches: {}.
> Timings are this machine's; `./learn book` makes a copy with yours.

## Running it yourself

You can read this book with nothing installed. To change a lesson or do the
exercises, you need a copy of lanefit's source{}. `./learn` is the script at the
top of that directory, and the commands in this book are typed there, in a
terminal. The first time, it installs a compiler and the libraries that are
missing; `docs/taking-the-course.md` in the same directory has the details.

| Command | Does |
|:--|:--|
| `./learn` | Starts the course, or goes on where you stopped |
| `./learn 8` | Runs one lesson; `--help` lists its options |
| `./learn check` | Checks your answers to the exercises |
)";

// lanefit-search.js shows the form and fills the list.
constexpr std::string_view search_form = R"(# Search

<noscript>

Searching needs scripts. Without them, try the [glossary](glossary.html) or
the [contents](index.html).

</noscript>

<form role="search" hidden>
<input type="search" name="q" aria-label="Search the book"
  placeholder="A term, a phrase or a function">
</form>
<p role="status"></p>
<ol class="results"></ol>
<script src="lanefit-index.js" defer></script>
<script src="lanefit-search.js" defer></script>
)";

std::string describe_source_address(const std::string& address) {
  if (address.empty()) return ", which whoever gave you this book has";
  const bool is_url =
      !find_matches(address, R"(^https?://[^\s<>]*$)").empty();
  return ", from " +
         (is_url ? "<" + address + ">" : escape_markdown(address));
}

std::string format_term_links(const Page& page) {
  std::string links;
  for (const Term& term : page.terms) {
    links += fmt::format("{}[{}]({}#{})", links.empty() ? "" : " · ",
                         term.name, page.get_filename(), term.anchor);
  }
  return links.empty() ? "" : " [" + links + "]{.terms}";
}

}  // namespace

std::string describe_machine() {
  return fmt::format("{}, with {} and {} thread{}", kit::hardware().cpu,
                     simd_target(), threads(), threads() == 1 ? "" : "s");
}

Page make_contents_page(const std::vector<Page>& pages,
                        const std::string& source_address) {
  std::string markdown =
      fmt::format(introduction, escape_markdown(describe_machine()),
                  kit::describe_caches(kit::hardware().caches),
                  describe_source_address(source_address));
  std::string_view part;
  for (const Page& page : pages) {
    if (page.part != part) {
      part = page.part;
      markdown += fmt::format("\n## {}\n\n", escape_markdown(part));
    }
    markdown += fmt::format(
        "- [[{}]{{.label}} [{}]{{.name}} [{}]{{.summary}}]({}){{.entry}}{}\n",
        page.label, escape_markdown(page.title), page.summary,
        page.get_filename(), format_term_links(page));
  }
  return {.name = "index", .title = "Contents", .markdown = markdown};
}

Page make_search_page() {
  return {.name = "search",
          .part = "Reference",
          .title = "Search",
          .summary = "Finds a term, a phrase or a function, with no network.",
          .markdown = std::string(search_form)};
}

// The last report of `./learn bench`, if there is one.
std::optional<Page> make_report_page(const Site& site) {
  const std::string directory =
      kit::get_default_output_directory("report") + "/";
  const auto report = kit::read_file(directory + "report.md");
  if (!report) return {};
  for (const Match& link : find_matches(*report, R"(\]\(([\w-]+\.svg))")) {
    const std::string chart(link[1]);
    site.stage_file(chart, kit::read_file(directory + chart).value_or(""));
  }
  const char* summary = "What `./learn bench` found when it last ran.";
  return Page{
      .name = "benchmarks",
      .part = "Reference",
      .title = "Benchmarks",
      .summary = summary,
      .markdown = fmt::format("# Benchmarks\n\n{}\n\n{}", summary, *report)};
}

}  // namespace lanefit::book
