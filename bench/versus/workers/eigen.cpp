// The jobs in Eigen, compiled with -march=native. The maps copy nothing, and
// noalias() avoids a temporary for each product.
#include <fmt/format.h>

#include <Eigen/Core>

#include "workers/serve.hpp"

namespace lanefit::bench {
namespace {

using RowMajor =
    Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

Eigen::Index to_eigen_index(std::size_t size) {
  return static_cast<Eigen::Index>(size);
}

Eigen::Map<const RowMajor> make_map(MatrixView x) {
  return {x.data, to_eigen_index(x.rows), to_eigen_index(x.cols)};
}

Eigen::Map<const Eigen::VectorXd> make_map(Values values) {
  return {values.data(), to_eigen_index(values.size())};
}

Eigen::Map<Eigen::VectorXd, Eigen::Aligned64> make_mutable_map(
    Matrix& column) {
  return {column.data(), to_eigen_index(column.rows())};
}

// Sets e = x·w + b − y, and returns the cost.
double compute_cost(const Inputs& in, Matrix& buffer) {
  auto e = make_mutable_map(buffer);
  e = in.model.b - make_map(in.y).array();
  e.noalias() += make_map(in.x) * make_map(in.model.w);
  return e.squaredNorm() / (2 * static_cast<double>(e.size()));
}

Kernel prepare_dot(const Inputs& in) {
  return
      [a = make_map(in.x.values()), b = make_map(in.y)] { return a.dot(b); };
}

Kernel prepare_predict(const Inputs& in) {
  return [&in, out = Matrix(in.x.rows, 1)]() mutable {
    make_mutable_map(out).setConstant(in.model.b);
    make_mutable_map(out).noalias() += make_map(in.x) * make_map(in.model.w);
    return out.values();
  };
}

Kernel prepare_cost(const Inputs& in) {
  return [&in, e = Matrix(in.x.rows, 1)]() mutable {
    return compute_cost(in, e);
  };
}

Kernel prepare_gradient(const Inputs& in) {
  return [&in, e = Matrix(in.x.rows, 1),
          out = Matrix(in.x.cols + 2, 1)]() mutable {
    const Eigen::Index n = to_eigen_index(in.x.cols);
    const double inverse_m = 1 / static_cast<double>(in.x.rows);
    auto answer = make_mutable_map(out);  // dw, db, J
    answer[n + 1] = compute_cost(in, e);
    answer.head(n).noalias() =
        inverse_m * (make_map(in.x).transpose() * make_mutable_map(e));
    answer[n] = make_mutable_map(e).mean();
    return out.values();
  };
}

// Row by row, since colwise() would traverse a row-major matrix once for
// every few columns.
Kernel prepare_zscore(const Inputs& in) {
  return [&in] {
    using Row = Eigen::Array<double, 1, Eigen::Dynamic>;
    const auto x = make_map(in.x);
    const auto m = static_cast<double>(x.rows());
    Row mean = Row::Zero(x.cols());
    for (const auto& row : x.rowwise()) {
      mean += row.array();
    }
    mean /= m;
    Row squares = Row::Zero(x.cols());
    for (const auto& row : x.rowwise()) {
      squares += (row.array() - mean).square();
    }
    const Row factor = (squares / m).sqrt().inverse();

    Matrix scaled(in.x.rows, in.x.cols);
    Eigen::Map<RowMajor> out(scaled.data(), x.rows(), x.cols());
    for (Eigen::Index i = 0; i < x.rows(); ++i) {
      out.row(i) = (x.row(i).array() - mean) * factor;
    }
    return scaled;
  };
}

std::string describe_library() {
  return fmt::format("{}, for the CPU that built it, {} doubles to a vector",
                     EIGEN_RELEASE,
                     int{Eigen::internal::packet_traits<double>::size});
}

}  // namespace
}  // namespace lanefit::bench

int main(int argc, char** argv) {
  using namespace lanefit::bench;
  return run_peer_worker({argv + 1, argv + argc}, describe_library,
                         {{"dot/eigen", prepare_dot},
                          {"predict/eigen", prepare_predict},
                          {"cost/eigen", prepare_cost},
                          {"gradient/eigen", prepare_gradient},
                          {"zscore/eigen", prepare_zscore}});
}
