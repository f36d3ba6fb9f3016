// Each file here holds many variants of the answer to one exercise, so that
// it is compiled only once. The variable ANSWER selects one.
#pragma once

#include <cstdlib>
#include <cstring>

#include "kit/checker/exercise.hpp"

inline bool is_variant(const char* name) {
  return std::strcmp(std::getenv("ANSWER"), name) == 0;
}

// The indices that a loop over n elements visits.
struct IndexRange {
  std::size_t first;
  std::size_t end;
};

inline IndexRange select_range(std::size_t n, const char* from_1_to_n,
                               const char* from_1_below_n) {
  if (is_variant(from_1_to_n)) return {1, n + 1};
  if (is_variant(from_1_below_n)) return {1, n};
  return {0, n};
}

inline IndexRange select_features(std::size_t n) {
  return select_range(n, "j from 1 to n", "j from 1");
}

inline IndexRange select_examples(std::size_t m) {
  return select_range(m, "i from 1 to m", "i from 1");
}
