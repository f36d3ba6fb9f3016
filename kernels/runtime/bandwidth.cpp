#include "lanefit/bandwidth.hpp"

#include "runtime/blocks.hpp"
#include "simd/kernels.hpp"

namespace lanefit {
namespace {

// Partition k of `count` equal partitions of `values`, in whole cache lines.
template <class T>
std::span<T> get_partition(std::span<T> values, std::size_t k,
                           std::size_t count) {
  const std::size_t length = values.size() / count / 8 * 8;
  return values.subspan(k * length,
                        k + 1 < count ? length : std::dynamic_extent);
}

}  // namespace

double read_once(Values a, Values b) {
  const Blocks blocks(a.size() + b.size(), 1);
  return blocks.reduce_sum([&](Block block) {
    return simd::read_and_write(get_partition(a, block.index, blocks.count()),
                                {}) +
           simd::read_and_write(get_partition(b, block.index, blocks.count()),
                                {});
  });
}

double read_and_write(Values in, std::span<double> out) {
  const Blocks blocks(in.size() + out.size(), 1);
  return blocks.reduce_sum([&](Block block) {
    return simd::read_and_write(
        get_partition(in, block.index, blocks.count()),
        get_partition(out, block.index, blocks.count()));
  });
}

}  // namespace lanefit
