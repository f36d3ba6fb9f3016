#include "report/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "kit/timing/format.hpp"

namespace lanefit::bench {
namespace {

using kit::escape_markup;
using kit::format_ratio;
using kit::format_timing;

kit::Table remove_empty_columns(kit::Table table) {
  for (auto j = std::ssize(table.header) - 1; j >= 0; --j) {
    if (std::all_of(
            table.rows.begin(), table.rows.end(),
            [j](const auto& row) { return row.begin()[j].empty(); })) {
      table.header.erase(table.header.begin() + j);
      for (auto& row : table.rows) {
        row.erase(row.begin() + j);
      }
    }
  }
  return table;
}

// The speed of `subject` over `baseline`, or "?" if they cannot be compared.
std::string format_speedup(const Measurement& subject,
                           const Measurement* baseline) {
  if (baseline == nullptr) return "";
  if (!are_comparable(subject, *baseline)) return "?";
  return format_ratio(kit::speedup(subject.timing, baseline->timing));
}

std::string format_note(const Measurement& subject, const Measurement* peer) {
  if (peer == nullptr) peer = &subject;
  if (subject.timing.busy || peer->timing.busy) return "busy";
  if (are_comparable(subject, *peer) &&
      kit::compare(subject.timing, peer->timing) == kit::Verdict::slower) {
    return "**loss**";
  }
  for (const kit::Timing& timing : {subject.timing, peer->timing}) {
    if (kit::is_noisy(timing) || !kit::is_reliable(timing)) return "noisy";
  }
  return "";
}

std::string format_threads(const Measurement& each) {
  return std::to_string(each.threads) +
         (each.has_used_one_core() ? ", used 1" : "");
}

std::string format_percent(double fraction) {
  return fmt::format("{:.{}f}%", 100 * fraction, fraction < 0.0095 ? 2 : 0);
}

std::vector<std::pair<std::string, std::string>> list_context(
    const Results& results) {
  auto context = results.machine;
  if (!results.date.empty()) context.emplace_back("Date", results.date);
  if (!results.commit.empty()) context.emplace_back("Commit", results.commit);
  if (!results.load.empty()) {
    context.emplace_back("Load",
                         fmt::format("{:.2f} at the start", results.load[0]));
  }
  return context;
}

}  // namespace

kit::Table make_machine_table(const Report& report) {
  const auto earlier = list_context(report.before.value_or(Results()));
  kit::Table table{.header = {"", "This run", "Earlier, if different"}};
  for (const auto& [name, value] : list_context(report.results)) {
    table.rows.push_back({escape_markup(name), escape_markup(value), ""});
    for (const auto& [old_name, old_value] : earlier) {
      if (old_name == name && old_value != value)
        table.rows.back()[2] = escape_markup(old_value);
    }
  }
  return remove_empty_columns(table);
}

kit::Table make_ratio_table(const Results& results, const std::string& job) {
  kit::Table table{.header = {"shape", "threads", "lanefit", "best peer",
                              "ratio", "ceiling", ""}};
  for (const Measurement* subject : results.find_all(job, lanefit_name)) {
    const Measurement* peer = results.find_best_peer(*subject);
    const Measurement* ceiling = results.find_ceiling(*subject);
    std::string efficiency = format_speedup(*subject, ceiling);
    if (ceiling != nullptr && are_comparable(*subject, *ceiling)) {
      efficiency =
          format_percent(kit::speedup(subject->timing, ceiling->timing));
    }
    table.rows.push_back({subject->shape.name, format_threads(*subject),
                          format_timing(subject->timing),
                          peer ? peer->implementation : "",
                          format_speedup(*subject, peer), efficiency,
                          format_note(*subject, peer)});
  }
  return remove_empty_columns(table);
}

// A bar's length is the logarithm of its ratio, so that 0.5× extends as far
// to the left as 2× does to the right.
kit::BarChart make_ratio_chart(const Results& results,
                               const std::string& job) {
  kit::BarChart chart{.title = "Where is " + job +
                               " faster than the best peer? The line is 1×"};
  for (const Measurement* subject : results.find_all(job, lanefit_name)) {
    const Measurement* peer = results.find_best_peer(*subject);
    if (subject->threads != 1 || !peer || !are_comparable(*subject, *peer))
      continue;
    const double ratio = kit::speedup(subject->timing, peer->timing);
    chart.bars.push_back({subject->shape.name, std::log2(ratio),
                          format_ratio(ratio) + " " + peer->implementation});
  }
  std::ranges::sort(chart.bars, std::greater(), &kit::Bar::value);
  return chart;
}

kit::Table make_timing_table(const Results& results, const Job& job,
                             const std::string& shape) {
  kit::Table table{
      .header = {"shape", shape.empty() ? "implementation" : "on " + shape,
                 "threads", "time",
                 job.report_memory ? "memory" : "throughput", "ratio", ""}};
  for (const Measurement& each : results.measurements) {
    if (each.job != job.name || (!shape.empty() && each.shape.name != shape))
      continue;
    const Measurement* subject = results.find_matching(each, lanefit_name);
    table.rows.push_back(
        {shape.empty() ? each.shape.name : "",
         escape_markup(each.implementation) +
             (each.scale != 1 ? " (scaled)" : ""),
         format_threads(each), format_timing(each.timing),
         job.report_memory
             ? kit::format_bytes(each.peak_bytes)
             : kit::format_bandwidth(each.bytes, each.timing.seconds),
         subject && subject != &each ? format_speedup(*subject, &each) : "",
         format_note(each, nullptr)});
  }
  return remove_empty_columns(table);
}

kit::Table make_peer_table(const Results& results) {
  // For each "job/peer" and thread count: the ratio on each shape.
  std::map<std::pair<std::string, int>, std::vector<double>> ratios;
  for (const Measurement& peer : results.measurements) {
    const Measurement* subject = results.find_matching(peer, lanefit_name);
    if (!peer.peer || !subject || !are_comparable(*subject, peer)) continue;
    ratios[{peer.job + "/" + peer.implementation, peer.threads}].push_back(
        kit::speedup(subject->timing, peer.timing));
  }
  kit::Table table{
      .header = {"against", "threads", "shapes", "mean", "worst"}};
  for (const auto& [key, values] : ratios) {
    if (values.size() < 2) continue;
    double mean = 1.0;
    for (const double ratio : values)
      mean *= std::pow(ratio, 1 / static_cast<double>(values.size()));
    table.rows.push_back({key.first, std::to_string(key.second),
                          std::to_string(values.size()), format_ratio(mean),
                          format_ratio(std::ranges::min(values))});
  }
  return table;
}

kit::Table make_summary_table(const Report& report) {
  const Results& results = report.results;
  kit::Table table{
      .header = {"job", "shape", "1 core", "against", "all", "against"}};
  for (const Job* job : report.jobs) {
    const std::string shape =
        results.find_headline_shape(job->name, job->headline_shape);
    if (shape.empty()) continue;
    table.rows.push_back({job->name, shape, "", "", "", ""});
    for (const Measurement* subject :
         results.find_all(job->name, lanefit_name)) {
      if (subject->shape.name != shape) continue;
      const Measurement* peer = results.find_best_peer(*subject);
      const std::size_t column = subject->threads == 1 ? 2 : 4;
      table.rows.back()[column] = format_speedup(*subject, peer);
      table.rows.back()[column + 1] = peer ? peer->implementation : "no peer";
    }
  }
  return remove_empty_columns(table);
}

kit::Table make_user_kernel_table(const Results& results,
                                  const std::string& job,
                                  const std::string& kernel) {
  kit::Table table{.header = {"shape", escape_markup(kernel), "speed",
                              lanefit_name, "OpenBLAS", ceiling_name}};
  for (const Measurement* subject : results.find_all(job, kernel)) {
    const Measurement* baseline =
        results.find_matching(*subject, lanefit_name);
    auto& row = table.rows.emplace_back();
    row = {subject->shape.name, format_timing(subject->timing),
           format_speedup(*subject, baseline)};
    for (const Measurement* other :
         {baseline, results.find_best_peer(*subject),
          results.find_ceiling(*subject)}) {
      row.push_back(other != nullptr ? format_timing(other->timing) : "");
    }
  }
  return remove_empty_columns(table);
}

kit::Table make_change_table(const Changes& changes) {
  kit::Table table{.header = {"benchmark", "before", "now", "change"}};
  for (const Change& change : changes.beyond_noise) {
    const double ratio = kit::speedup(change.now, change.before);
    table.rows.push_back(
        {escape_markup(change.name), format_timing(change.before),
         format_timing(change.now),
         ratio > 1 ? format_ratio(ratio) + " faster"
                   : format_ratio(1 / ratio) + " **slower**"});
  }
  return table;
}

}  // namespace lanefit::bench
