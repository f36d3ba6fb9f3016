#include "lanefit/vectors.hpp"

#include "runtime/blocks.hpp"
#include "runtime/checks.hpp"
#include "simd/kernels.hpp"

namespace lanefit {

// [dot-threads]
double detail::dispatch_dot(Values a, Values b) {
  require_same_length("dot", a.size(), b.size());
  return Blocks(a.size(), 2).reduce_sum([=](Block block) {
    return simd::dot(a.data() + block.first, b.data() + block.first,
                     block.rows);
  });
}
// [/dot-threads]

double dot_f32(std::span<const float> a, std::span<const float> b) {
  require_same_length("dot_f32", a.size(), b.size());
  return Blocks(a.size(), 1).reduce_sum([=](Block block) {
    return simd::dot_f32(a.data() + block.first, b.data() + block.first,
                         block.rows);
  });
}

void update(std::span<double> w, double alpha, Values dw) {
  require_same_length("update", w.size(), dw.size());
  Blocks(w.size(), 2).for_each_block([=](Block block) {
    simd::update(w.data() + block.first, alpha, dw.data() + block.first,
                 block.rows);
  });
}

}  // namespace lanefit
