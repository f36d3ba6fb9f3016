// The reference is a fit without each row in turn, which never forms 1 − h.

#include "support.hpp"

namespace {

Dataset remove_row(MatrixView x, Values y, std::size_t row) {
  Dataset rest{.x = Matrix(x.rows - 1, x.cols)};
  for (std::size_t i = 0; i < x.rows; ++i) {
    if (i == row) continue;
    std::ranges::copy(x.row(i), rest.x.row(rest.y.size()).begin());
    rest.y.push_back(y[i]);
  }
  return rest;
}

// HC3 is the sum of the squares of what removing each row does to a weight.
void check_against_refits(MatrixView x, Values y) {
  const Model full = least_squares(x, y).model;
  Doubles residuals, variances(x.cols);
  for (std::size_t i = 0; i < x.rows; ++i) {
    const Dataset rest = remove_row(x, y, i);
    const Model model = least_squares(rest.x, rest.y).model;
    residuals.push_back(y[i] - predict(x.slice(i, 1), model)[0]);
    for (std::size_t j = 0; j < x.cols; ++j)
      variances[j] += std::pow(full.w[j] - model.w[j], 2);
  }
  const double loo_rmse = rmse(residuals, Doubles(x.rows));
  for_each_target([&] {
    const Uncertainty result = uncertainty(x, y);
    CHECK_THAT(result.leave_one_out_rmse.value(), WithinRel(loo_rmse, 1e-9));
    CHECK_THAT(ridge(x, y, 0).leave_one_out_rmse.value(),
               WithinRel(loo_rmse, 1e-9));
    CHECK_THAT(result.loo_residual(3).value(), WithinRel(residuals[3], 1e-9));
    CHECK(result.cooks_distance(3).value() > 1);
    for (std::size_t j = 0; j < x.cols; ++j) {
      CHECK_THAT(result.robust.w[j].value(),
                 WithinRel(std::sqrt(variances[j]), 1e-9));
    }
  });
}

}  // namespace

TEST_CASE("a huge value costs leave-one-out and HC3 no digits") {
  for (const double value : {4.3e2, 4.3e4, 4.3e7, 4.3e9, -1e15}) {
    CAPTURE(value);
    const Problem p(70, 3);
    Matrix x(p.x);
    x(3, 0) = value;
    check_against_refits(x, p.y);
    x(66, 2) = value / 7;
    check_against_refits(x, p.y);
  }
}

TEST_CASE("a tiny penalty keeps its digits beside a huge value") {
  const Problem p(30, 2);
  Matrix x(p.x);
  x(3, 0) = 4.3e7;
  // 1 − h is about 5e-15, and this penalty adds 3e-26 to it.
  CHECK_THAT(ridge(x, p.y, 1e-24).leave_one_out_rmse.value(),
             WithinRel(uncertainty(x, p.y).leave_one_out_rmse.value(), 1e-9));
}

TEST_CASE("a leverage that is 1 up to the data's rounding is exactly 1") {
  const Problem p(40, 3);
  Matrix sum(p.x), baseline(p.x);
  for (std::size_t i = 0; i < 40; ++i) {
    sum(i, 2) = 0.1 * sum(i, 0) + sum(i, 1) + (i == 5 ? 1 : 0);
    baseline(i, 1) = i != 5 && i % 2 == 0 ? 1 : 0;
    baseline(i, 2) = i != 5 && i % 2 == 1 ? 1 : 0;
  }
  for_each_target([&] {
    for (const Matrix* x : {&sum, &baseline}) {
      const Uncertainty result = uncertainty(*x, p.y);
      CHECK(result.one_minus_leverage(5) == 0);
      CHECK_FALSE(result.leave_one_out_rmse);
      CHECK_FALSE(ridge(*x, p.y, 0).leave_one_out_rmse);
    }
  });
}

TEST_CASE("a new row has a leverage only if it keeps the dependencies") {
  const Problem p(40, 4);
  Matrix x(p.x);
  for (std::size_t i = 0; i < 40; ++i) {
    x(i, 2) = 0.1 * x(i, 0) + x(i, 1) + 1e6;
    x(i, 3) = 0.7;
  }
  const Uncertainty result = uncertainty(x, p.y);
  for (std::size_t i = 0; i < 40; ++i) {
    CHECK_THAT(result.compute_leverage(x.row(i)).value(),
               WithinRel(result.leverages[i], 1e-9));
  }
  CHECK(result.compute_leverage(Doubles{1e4, 3, 1'001'003, 0.7}) > 1e6);
  CHECK_FALSE(result.compute_leverage(Doubles{1, 3, 1'000'003.101, 0.7}));
  CHECK_FALSE(result.compute_leverage(Doubles{1, 3, 1'000'003.1, 0.701}));
  CHECK_THROWS_WITH(result.compute_leverage(Doubles{1}),
                    ContainsSubstring("compute_leverage"));
}
