// The pages of the book, and the stages that produce them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kit/page/catalogue.hpp"
#include "tools/book/site.hpp"

namespace lanefit::book {

struct Term {
  std::string name;  // Markdown, like the definition
  std::string anchor;
  std::string definition;
};

struct Page {
  std::string name;  // of its file, without ".html"
  std::string part;
  std::string label;  // a lesson's number; empty for other pages
  std::string title;
  std::string summary;  // Markdown, for the table of contents
  std::string markdown;
  std::vector<Term> terms;  // that a lesson defines
  std::string error;        // empty unless a lesson failed

  std::string get_filename() const { return name + ".html"; }
};

// lesson_pages.cpp. The lesson's figures stay in the staging directory.
Page run_lesson(const kit::CatalogueEntry& entry,
                const std::vector<std::string>& options, const Site& site);

// live_pages.cpp: what `--live` adds.
void build_live_modules();
void attach_live_module(Page& lesson, const Site& site);

// glossary.cpp. Fills in `lesson.terms`, and gives each term an anchor.
void extract_terms(Page& lesson);
Page make_glossary_page(const std::vector<Page>& lessons);

// source_pages.cpp: all of kernels/, and the other files that `lessons` show.
std::vector<Page> make_source_pages(const std::vector<Page>& lessons,
                                    const Site& site);

// contents.cpp. `source_address` may be empty.
std::string describe_machine();
Page make_contents_page(const std::vector<Page>& pages,
                        const std::string& source_address);
Page make_search_page();
std::optional<Page> make_report_page(const Site& site);

// pandoc.cpp. Writes the pages as HTML to the staging directory.
void require_pandoc();
void render_pages(const std::vector<Page>& pages, const Site& site);

}  // namespace lanefit::book
