#include "report/json.hpp"

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "kit/program/files.hpp"

namespace lanefit::bench {
namespace {

using Json = nlohmann::json;

constexpr const char* format_name = "lanefit bench 1";

Json write_measurement(const Measurement& each) {
  return {{"name", each.name()},
          {"run_name", each.name()},
          {"run_type", "iteration"},
          {"iterations", each.calls},
          {"real_time", each.timing.seconds * 1e9},
          {"cpu_time", each.timing.seconds * each.timing.cores * 1e9},
          {"time_unit", "ns"},
          {"bytes_per_second", each.bytes / each.timing.seconds},
          {"threads", each.threads},
          {"job", each.job},
          {"implementation", each.implementation},
          {"shape", each.shape.name},
          {"rows", each.shape.rows},
          {"cols", each.shape.cols},
          {"threaded", each.threaded},
          {"peer", each.peer},
          {"bytes", each.bytes},
          {"sample_seconds", each.timing.samples},
          {"spread", each.timing.spread},
          {"cores", each.timing.cores},
          {"busy", each.timing.busy},
          {"scale", each.scale},
          {"peak_bytes", each.peak_bytes}};
}

Measurement read_measurement(const Json& entry) {
  Measurement each;
  entry.at("job").get_to(each.job);
  entry.at("implementation").get_to(each.implementation);
  entry.at("shape").get_to(each.shape.name);
  entry.at("threads").get_to(each.threads);
  const auto samples = entry.at("sample_seconds").get<std::vector<double>>();
  if (std::any_of(samples.begin(), samples.end(),
                  [](double seconds) { return seconds <= 0; })) {
    throw std::invalid_argument("it has a time that is not above zero");
  }
  each.timing = kit::summarize_samples(samples);
  each.timing.threads = each.threads;
  // Version 0.1.0 wrote neither these nor the date, commit and load.
  each.timing.cores = entry.value("cores", 0.0);
  each.timing.busy = entry.value("busy", false);
  return each;
}

}  // namespace

std::string serialize_results(const Results& results) {
  Json document{{"context",
                 {{"format", format_name},
                  {"date", results.date},
                  {"commit", results.commit},
                  {"load_avg", results.load},
                  {"machine", results.machine},
                  {"skipped", results.skipped},
                  {"failures", results.failures}}},
                {"benchmarks", Json::array()}};
  for (const Measurement& each : results.measurements) {
    document["benchmarks"].push_back(write_measurement(each));
  }
  return document.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

Results parse_results(const std::string& text) try {
  const Json document = Json::parse(text);
  const Json& context = document.at("context");
  if (context.at("format") != format_name) {
    throw std::invalid_argument("another version wrote it");
  }
  Results results;
  context.at("machine").get_to(results.machine);
  results.date = context.value("date", "");
  results.commit = context.value("commit", "");
  results.load = context.value("load_avg", std::vector<double>());
  for (const Json& entry : document.at("benchmarks")) {
    results.measurements.push_back(read_measurement(entry));
  }
  return results;
} catch (const Json::parse_error&) {
  throw std::invalid_argument("it is not JSON");
} catch (const Json::exception&) {
  throw std::invalid_argument("it lacks a report's fields");
}

Results load_results(const std::string& path) try {
  const auto text = std::filesystem::is_regular_file(path)
                        ? kit::read_file(path)
                        : std::nullopt;
  if (!text) throw std::invalid_argument("no such file can be read");
  return parse_results(*text);
} catch (const std::invalid_argument& error) {
  throw std::invalid_argument(
      '"' + path +
      "\" is not a bench.json from `./learn bench`: " + error.what());
}

std::vector<double> extract_numbers(
    const std::string& text, const std::vector<std::string>& pointers) {
  const Json document = Json::parse(text);
  std::vector<double> numbers;
  numbers.reserve(pointers.size());
  for (const std::string& pointer : pointers) {
    numbers.push_back(document.at(Json::json_pointer(pointer)).get<double>());
  }
  return numbers;
}

}  // namespace lanefit::bench
