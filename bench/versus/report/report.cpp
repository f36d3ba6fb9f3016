#include "report/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "kit/program/files.hpp"
#include "report/json.hpp"
#include "report/tables.hpp"

namespace lanefit::bench {
namespace {

using kit::Document;

void write_table(const kit::Table& table, Document& page) {
  if (!table.rows.empty()) page.table(table);
}

void write_list(const std::string& heading, std::vector<std::string> items,
                Document& page) {
  if (items.empty()) return;
  std::transform(items.begin(), items.end(), items.begin(),
                 kit::escape_markup);
  page.section(heading);
  page.bullets(items);
}

void write_introduction(const Report& report, Document& page) {
  page.section("lanefit's benchmarks on this machine");
  write_table(make_machine_table(report), page);
  page.paragraph(
      "Each library ran in a process of its own, on the same doubles, and "
      "its answer was verified first. A time is the median of interleaved "
      "samples, ± half their interquartile range. Shapes are rows x columns, "
      "with a `u` if the data is unaligned and a `d` if the columns are "
      "nearly dependent.");
  page.bullets(
      {"**ratio**: lanefit's speed over the other implementation's on as "
       "many threads, or on one if that cannot use more. Above 1× lanefit is "
       "faster. A **mean** of ratios is geometric.",
       "**ceiling**: lanefit's speed as a fraction of that of a loop that "
       "only moves the job's bytes, or only does its arithmetic if that "
       "takes longer. On tiny data that loop's time is mostly call overhead, "
       "and can be beaten.",
       "**used 1**: it was allowed more threads, but kept only one core "
       "busy.",
       "**memory**: the peak memory of a call, beyond its inputs."});
  page.paragraph(
      fmt::format("**noisy**: the samples spread by over ±{:.0f}%. **?**: no "
                  "ratio, as it varied too much, the machine was **busy**, "
                  "or there was only one sample.",
                  100 * kit::min_difference));
}

void write_job(const Job& job, const Results& results, Length length,
               Document& page) {
  const std::string shape =
      results.find_headline_shape(job.name, job.headline_shape);
  if (shape.empty()) return;
  page.section(job.name);
  page.paragraph(job.description);
  write_table(make_ratio_table(results, job.name), page);
  const kit::BarChart chart = make_ratio_chart(results, job.name);
  if (length == Length::full && chart.bars.size() >= 3) page.figure(chart);
  write_table(
      make_timing_table(results, job, length == Length::full ? "" : shape),
      page);
}

void write_user_kernels(const Report& report, Document& page) {
  for (const std::string& kernel : report.user_kernels) {
    const kit::Table table = make_user_kernel_table(
        report.results, report.jobs.front()->name, kernel);
    if (table.rows.empty()) continue;
    page.section(kit::escape_markup(kernel));
    page.paragraph(
        "Its answers are right. These are times on one thread, and its speed "
        "is over lanefit's: above 1× it is faster.");
    page.table(table);
  }
}

void write_changes(const Changes& changes, Document& page) {
  page.section("Changes since the earlier report");
  page.paragraph(fmt::format(
      "Changed by more than both {:.0f}% and their spreads: {}. Within that "
      "noise: {}. Moved only as the peers and ceilings beside them did: {}. "
      "Too noisy, or too few samples, to judge: {}. Only in the earlier "
      "report: {}. Only in this one: {}.",
      100 * changes.margin, changes.beyond_noise.size(), changes.within_noise,
      changes.due_to_machine, changes.unreliable, changes.only_before,
      changes.only_now));
  write_table(make_change_table(changes), page);
}

void write_warnings(const Results& results, Document& page) {
  if (const auto busy_count = std::ranges::count_if(
          results.measurements,
          [](const auto& each) { return each.timing.busy; })) {
    page.paragraph(fmt::format(
        "**The machine is busy**: no verdict is drawn from {} of the times.",
        busy_count));
  }
  if (!results.failures.empty()) {
    page.paragraph(
        fmt::format("**{} failed**; see above.", results.failures.size()));
  }
}

}  // namespace

void write_report(const Report& report, Length length, Document& page) {
  const Results& results = report.results;
  // With --with, the terminal shows only the user's kernels.
  const bool should_show_jobs =
      length == Length::full || report.user_kernels.empty();
  if (should_show_jobs) write_introduction(report, page);
  write_list("Skipped", results.skipped, page);
  if (should_show_jobs) {
    for (const Job* job : report.jobs)
      write_job(*job, results, length, page);
    const kit::Table peers = make_peer_table(results);
    if (!peers.rows.empty()) page.section("Ratios over all shapes");
    write_table(peers, page);
  }
  write_user_kernels(report, page);
  if (report.before)
    write_changes(find_changes(*report.before, results), page);
  write_list("Failed", results.failures, page);
  if (should_show_jobs) {
    page.section("Summary");
    write_table(make_summary_table(report), page);
    std::string text = "To time your own code, copy bench/dot.cpp.";
    if (length == Length::brief) {
      text += " The charts and every time are in " + report.output_directory +
              "/report.md.";
    }
    page.paragraph(kit::escape_markup(text));
  }
  write_warnings(results, page);
}

void save_report(const Report& report) {
  // Write and then rename: this may replace the only copy of the baseline.
  const std::string path = report.output_directory + "/bench.json";
  kit::write_file(path + ".new", serialize_results(report.results));
  std::filesystem::rename(path + ".new", path);

  kit::Document page(
      kit::page::make_markdown_renderer(report.output_directory, "report"));
  write_report(report, Length::full, page);
  page.finish_page();
}

}  // namespace lanefit::bench
