#include "tools/fit/table/reader.hpp"

#include <future>
#include <map>
#include <numeric>
#include <utility>

#include "tools/fit/table/layout.hpp"
#include "tools/fit/table/message.hpp"

namespace lanefit::table {
namespace {

// How much of the file its layout is judged by.
constexpr std::size_t sample_lines = 2'000;
constexpr std::size_t sample_bytes = std::size_t{256} << 10;

// Does the work now, but holds back any exception until the result is asked
// for. So errors are reported in the file's order.
template <typename Work>
auto run_deferring_errors(Work work) {
  auto result = std::async(std::launch::deferred, work);
  result.wait();
  return result;
}

void warn_of_title(const std::vector<Line>& sample, std::size_t start,
                   Sheet& sheet) {
  for (const auto& [number, text] : sample) {
    if (number >= start || text.find_first_not_of(",;\t \"") == text.npos)
      continue;
    return sheet.warnings.push_back(
        fmt::format("Skipped the text above line {} of {} as a title: {}.",
                    start, sheet.file, quote_text(text)));
  }
}

// Adds its number to each name that is empty or repeated.
std::vector<std::string> make_names_unique(std::vector<std::string> names) {
  std::map<std::string, std::size_t> counts;
  for (const std::string& name : names)
    ++counts[name];
  for (std::size_t j = 0; j < names.size(); ++j) {
    std::string& name = names[j];
    if (!name.empty() && counts[name] == 1) continue;
    name = name.empty() ? fmt::format("column {}", j + 1)
                        : fmt::format("{} (column {})", name, j + 1);
    while (counts.contains(name))
      name += '\'';
  }
  return names;
}

// Options and results refer to columns by name, so each needs its own.
void name_columns(const std::vector<std::string>& header, Sheet& sheet) {
  std::map<std::string, std::size_t> counts;
  std::vector<std::string> names;
  names.reserve(header.size());
  for (const std::string& name : header) {
    names.push_back(kit::sanitize_utf8(name));
    ++counts[name];
  }
  for (const auto& [name, count] : counts) {
    if (name.empty() || count == 1) continue;
    sheet.warnings.push_back(fmt::format(
        "{} of {} are named {}, so each has its number added to its name.",
        kit::format_count(count, "column"), sheet.file, quote_text(name)));
  }
  names = make_names_unique(names);
  const std::vector<std::string> raw_names = make_names_unique(header);
  for (std::size_t j = 0; j < header.size(); ++j) {
    sheet.columns.push_back({.name = names[j],
                             .raw_name = raw_names[j],
                             .named = !header[j].empty()});
  }
}

}  // namespace

Reader::Reader(std::istream& input, std::string_view file,
               const ReadOptions& options)
    : plan_{.outline = {.file = kit::make_printable(file)},
            .options = options},
      lines_(input, plan_.outline.file, options) {
  Sheet& sheet = plan_.outline;
  const std::vector<Line> sample = read_sample();
  std::optional<bool> has_header;
  if (options.header_line) has_header = *options.header_line > 0;
  Layout layout = find_layout(sample, sheet.file, has_header);
  if (!layout.ambiguity.empty() && !(options.as_is && layout.names.empty()))
    throw InputError(fmt::format("{} {}", sheet.file, layout.ambiguity));
  plan_.first_line = layout.line;
  sheet.separator = layout.separator;
  sheet.has_header = !layout.names.empty();
  warn_of_title(sample, layout.line, sheet);
  layout.names.resize(layout.width);
  name_columns(layout.names, sheet);
}

std::vector<Line> Reader::read_sample() {
  std::vector<Line> sample;
  std::size_t bytes = 0;
  while (!lines_.is_at_end()) {
    lines_.read_block(blocks_.emplace_back());
    for (const Line& line : blocks_.back().lines) {
      if (line.number < plan_.options.header_line.value_or(0)) continue;
      if (sample.empty() && trim_whitespace(line.text).empty()) continue;
      sample.push_back(line);
      bytes += line.text.size();
      if (sample.size() == sample_lines ||
          (bytes > sample_bytes && sample.size() >= 8))
        return sample;
    }
    if (sample.empty()) blocks_.clear();
  }
  return sample;
}

// Each thread takes a block, parses its rows, and appends them once the
// block above is in. If that one proves to run on, it parses them again.
Sheet Reader::read(std::vector<Expectation> expected) && {
  plan_.expected = std::move(expected);
  plan_.expected.resize(outline().columns.size());
  std::vector<std::size_t> all(plan_.expected.size());
  std::iota(all.begin(), all.end(), 0);
  Rows rows(plan_, {}, all);
  std::mutex reading;
  std::future<void> latest = run_deferring_errors([] {});
  bool failed = false;  // and set during each append, in case that throws
  const auto work = [&](std::vector<std::size_t> unresolved) {
    Block block;
    for (std::unique_lock lock(reading);
         !blocks_.empty() || !lines_.is_at_end(); lock.lock()) {
      std::promise<void> turn;  // when it goes, the block below may follow
      const std::future<void> above =
          std::exchange(latest, turn.get_future());
      auto fetched = run_deferring_errors([&] { fetch_block(block); });
      lock.unlock();
      auto parsed = run_deferring_errors(
          [&] { return Rows(plan_, block, unresolved); });
      above.wait();
      if (std::exchange(failed, true)) return;
      fetched.get();
      rows.append(rows.has_open_record()
                      ? Rows(plan_, block, unresolved, &rows)
                      : parsed.get());
      unresolved = rows.get_unresolved_columns();
      failed = false;
    }
  };
  const bool is_single_block = lines_.is_at_end() && blocks_.size() == 1;
  std::vector<std::future<void>> workers(
      is_single_block ? 1 : plan_.options.threads);
  // With both policies, a thread that cannot be started is deferred.
  const auto either = std::launch::async | std::launch::deferred;
  for (auto launch = std::launch::deferred; auto& worker : workers)
    worker = std::async(std::exchange(launch, either), work, all);
  for (auto& worker : workers)
    worker.get();  // the first runs here, on this thread
  return std::move(rows).finish();
}

void Reader::fetch_block(Block& block) {
  if (blocks_.empty()) return lines_.read_block(block);
  block = std::move(blocks_.front());
  blocks_.pop_front();
}

}  // namespace lanefit::table
