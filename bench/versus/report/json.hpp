// bench.json. It has the layout of Google Benchmark's own files, with a few
// fields more.
#pragma once

#include <string>
#include <vector>

#include "report/results.hpp"

namespace lanefit::bench {

std::string serialize_results(const Results& results);

// Parses what --compare needs: the machine, and each name and timing. Throws
// std::invalid_argument for text that serialize_results did not write.
Results parse_results(const std::string& text);

// The same from the file at `path`, which an error names.
Results load_results(const std::string& path);

// The numbers at JSON pointers such as "/weights/x1" in any JSON document.
std::vector<double> extract_numbers(const std::string& text,
                                    const std::vector<std::string>& pointers);

}  // namespace lanefit::bench
