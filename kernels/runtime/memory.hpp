#pragma once

#include <cstddef>
#include <vector>

namespace lanefit {

// Asks for 2 MB pages for a new allocation. The first access to each page
// causes a page fault, and with 4 kB pages those take longer than any kernel
// that fills the memory.
void prefer_huge_pages(double* data, std::size_t count);

// `count` zeros, on huge pages where possible.
inline std::vector<double> make_zeros(std::size_t count) {
  std::vector<double> values;
  values.reserve(count);
  prefer_huge_pages(values.data(), count);
  values.resize(count);
  return values;
}

}  // namespace lanefit
