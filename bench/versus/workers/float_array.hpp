#pragma once

#include <memory>
#include <span>

#include "lanefit/matrix.hpp"

namespace lanefit::bench {

using Floats = std::span<const float>;

// `values` converted to floats, with the same allocator as the doubles.
class FloatArray {
 public:
  explicit FloatArray(Values values) : storage_(values.size() / 2 + 1, 1) {
    auto* first = reinterpret_cast<float*>(storage_.data());
    std::uninitialized_copy(values.begin(), values.end(), first);
    floats_ = {first, values.size()};
  }
  Floats floats() const { return floats_; }

 private:
  Matrix storage_;
  Floats floats_;
};

}  // namespace lanefit::bench
