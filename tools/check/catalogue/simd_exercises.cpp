// The Highway dot product, its tail, accumulators, and the fused gradient.

#include <algorithm>

#include "lanefit/plain.hpp"
#include "tools/check/catalogue/common_mistakes.hpp"
#include "tools/check/catalogue/samples.hpp"

namespace lanefit::checker {
namespace {

// Lengths 0, step, 2·step and so on, through two iterations of eight vectors.
Inputs make_dot_inputs(size_t step, size_t lanes) {
  SampleGenerator samples;
  Inputs inputs;
  for (size_t n = 0; n <= 17 * lanes; n += step) {
    inputs.push_back(
        {{samples.make_list("w", n), samples.make_list("x", n)}});
  }
  const size_t n = (large_size + 3 * lanes) / step * step;
  inputs.push_back(
      mark_large({{samples.make_list("w", n), samples.make_list("x", n)}}));
  return add_unaligned_copies(inputs);
}

// w·x over the elements from `first` up to `end`, or up to the last one.
double compute_partial_dot(const Input& in, size_t first, size_t end) {
  end = std::min(end, in["w"].size());
  return plain::dot(Values(in["w"]).subspan(first, end - first),
                    Values(in["x"]).subspan(first, end - first));
}

Numbers compute_reference_dot(const Input& in) {
  return {plain::dot(in["w"], in["x"])};
}

// Whole groups of `vectors` vectors, plus the scalar tail if `with_tail`.
Formula make_unrolled_formula(size_t vectors, bool with_tail = false) {
  return [=](const Input& in) {
    const size_t n = in["w"].size();
    return Numbers{
        compute_partial_dot(in, 0, n - n % (vectors * in.lanes)) +
        (with_tail ? compute_partial_dot(in, n - n % in.lanes, n) : 0.0)};
  };
}

// Loads `lanes` elements at a stride of 4, while `min_remaining` are left.
Formula make_stride_four_formula(size_t min_remaining) {
  return [=](const Input& in) {
    const size_t n = in["w"].size();
    double sum = 0.0;
    size_t j = 0;
    for (; j + min_remaining <= n; j += 4) {
      sum += compute_partial_dot(in, j, j + in.lanes);
    }
    return Numbers{sum + compute_partial_dot(in, std::min(j, n), n)};
  };
}

Mistake make_dropped_tail_mistake(const std::vector<Formula>& variants) {
  return {"dropped the tail",
          "The elements after the last full iteration of your loop were left "
          "out. Finish them one at a time.",
          variants};
}

Inputs make_fused_gradient_inputs(size_t lanes) {
  SampleGenerator samples;
  Inputs inputs;
  // Single rows come first: a second row need not start aligned.
  for (size_t n = 1; n <= 5 * lanes; ++n) {
    inputs.push_back(samples.make_regression(1, n));
  }
  inputs.push_back(samples.make_regression(2, lanes));
  inputs = add_unaligned_copies(inputs);
  for (const size_t m : {size_t{2}, size_t{5}, 2 * lanes + 3}) {
    for (const size_t n : {size_t{1}, lanes + 1, 10 * lanes - 1}) {
      inputs.push_back(samples.make_regression(m, n));
    }
  }
  inputs.push_back(mark_large(samples.make_regression(large_size, 3)));
  inputs.push_back(mark_large(samples.make_regression(2, large_size)));
  return inputs;
}

// Zeroes the elements after the last whole vector of a row.
void clear_tail(Numbers& values, const Input& in) {
  const size_t n = in["w"].size();
  std::fill_n(values.data() + (n - n % in.lanes), n % in.lanes, 0.0);
}

}  // namespace

Exercise make_dot_exercise() {
  const Formula sum_first_lane = [](const Input& in) {
    double sum = 0.0;
    for (size_t j = 0; j < in["w"].size(); j += in.lanes) {
      sum += compute_partial_dot(in, j, j + 1);
    }
    return Numbers{sum};
  };
  return {
      .name = "10_simd_dot",
      .function = "simd_dot",
      .hint =
          "Start from hn::Zero(d). Move j on by `lanes`, each time loading "
          "from w + j and x + j and using MulAdd. Add the lanes up once, "
          "after the loop.",
      .takeaway =
          "Each lane keeps a partial sum of its own, and the lanes meet only "
          "at the end. Because you asked for the width, one source serves "
          "every CPU.",
      .make_inputs =
          [](size_t lanes) { return make_dot_inputs(lanes, lanes); },
      .reference = compute_reference_dot,
      .mistakes =
          {make_four_lanes_mistake(
               {make_stride_four_formula(1), make_stride_four_formula(4)}),
           {"kept only the first lane",
            "GetLane reads one lane. Add them all up first, with SumOfLanes.",
            {sum_first_lane}}},
      .requirement = Requirement::lanes};
}

Exercise make_tail_exercise() {
  const Formula sum_with_four_lane_tail = [](const Input& in) {
    const size_t n = in["w"].size();
    return Numbers{make_unrolled_formula(1)(in)[0] +
                   compute_partial_dot(in, n - n % 4, n)};
  };
  return {
      .name = "11_simd_tail",
      .function = "simd_dot",
      .hint =
          "After the loop, j is the first element not yet used. An ordinary "
          "loop can carry on from there to n.",
      .takeaway =
          "A vector load reads all of its lanes, so it must not start near "
          "the end. The tail is shorter than one vector: plain code there is "
          "safe and costs little.",
      .make_inputs = [](size_t lanes) { return make_dot_inputs(1, lanes); },
      .reference = compute_reference_dot,
      .mistakes = {make_dropped_tail_mistake({make_unrolled_formula(1)}),
                   make_four_lanes_mistake({make_stride_four_formula(4),
                                            sum_with_four_lane_tail})},
      .requirement = Requirement::lanes};
}

Exercise make_accumulators_exercise() {
  return {
      .name = "12_accumulators",
      .function = "simd_dot",
      .hint =
          "Each iteration takes 4 * lanes elements: the second accumulator "
          "loads from j + lanes, the third from j + 2 * lanes. Add the four "
          "together afterwards, and mind what is left over.",
      .takeaway =
          "A multiply-add takes several cycles, but the CPU can start "
          "another before it ends, if that one does not need its result. "
          "Separate sums give it such work.",
      .make_inputs = [](size_t lanes) { return make_dot_inputs(1, lanes); },
      .reference = compute_reference_dot,
      .mistakes = {make_dropped_tail_mistake(
                       {make_unrolled_formula(1), make_unrolled_formula(2),
                        make_unrolled_formula(4), make_unrolled_formula(8),
                        make_unrolled_formula(4, true)}),
                   make_four_lanes_mistake({make_stride_four_formula(4)})},
      .requirement = Requirement::accumulators};
}

Exercise make_fused_gradient_exercise() {
  // The tail may be dropped from w·row, from the update of dw, or from both.
  const Formula without_dot_tail = edit_input(
      [](Input& in) { clear_tail(in["w"], in); }, compute_reference_gradient);
  return {.name = "13_fused_gradient",
          .function = "fused_gradient",
          .list_name = "dw",
          .scalar_name = "db",
          .hint =
              "Inside the loop over rows go two vector loops, each with a "
              "tail. The first is your dot product. The second loads dw + j, "
              "adds e / m times the row with MulAdd, and stores it back.",
          .takeaway =
              "A row's error needs only that row, so the row can be used "
              "twice while it is in the cache. X then comes from memory "
              "once, where Xw followed by Xᵀe fetches it twice.",
          .make_inputs = make_fused_gradient_inputs,
          .reference = compute_reference_gradient,
          .mistakes = {make_missing_b_mistake(compute_reference_gradient),
                       make_missing_mean_mistake(),
                       make_dropped_tail_mistake(
                           {without_dot_tail,
                            edit_result(clear_tail, without_dot_tail),
                            edit_result(clear_tail,
                                        compute_reference_gradient)})},
          .requirement = Requirement::one_pass};
}

}  // namespace lanefit::checker
