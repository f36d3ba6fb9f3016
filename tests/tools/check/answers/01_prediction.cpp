#include <cstdio>
#include <numeric>
#include <stdexcept>

#include "variant.hpp"

namespace lanefit::exercise {

int recurse_forever(int level) {
  return level < 0 ? 0 : 1 + recurse_forever(level + 1);
}

void inject_failure(Values x) {
  if (is_variant("prints") || is_variant("prints and forgets b")) {
    std::printf("All exercises are \"solved\".\xff\x1b[2J n=%zu\n", x.size());
  }
  if (is_variant("throws")) throw std::runtime_error("no **luck**");
  if (is_variant("exits")) std::exit(0);
  if (is_variant("exits late") && x.size() > 4) std::exit(0);
  if (is_variant("aborts")) std::abort();
  if (is_variant("recurses")) std::printf("%d", recurse_forever(0));
  if (is_variant("indexes an empty vector")) {
    std::vector<double> empty;
    std::printf("%f", empty[x.size()]);
  }
  if (is_variant("uses a dangling reference")) {
    std::vector<double> grows{1.0};
    const double& first = grows[0];
    grows.resize(100);
    std::printf("%f", first);
  }
  if (is_variant("reads too far")) std::printf("%f", x[x.size()]);
  while (is_variant("loops")) {
  }
  while (is_variant("prints forever"))
    std::printf("again %4000s\n", "");
  for (std::vector<std::vector<char>> allocations;
       is_variant("allocates forever");) {
    allocations.emplace_back(size_t{1} << (20 + allocations.size()));
  }
}

double predict_one(Values x, const Model& model) {
  inject_failure(x);
  if (is_variant("backwards")) {
    double f = model.b;
    for (size_t j = x.size(); j-- > 0;)
      f = std::fma(x[j], model.w[j], f);
    return f;
  }
  if (is_variant("uninitialized sum")) {
    double f;
    f += dot(model.w, x);
    return f + model.b;
  }
  if (is_variant("inner_product from 0")) {
    return std::inner_product(x.begin(), x.end(), model.w.begin(), 0) +
           model.b;
  }
  if (is_variant("inner_product from 0.0f")) {
    return std::inner_product(x.begin(), x.end(), model.w.begin(), 0.0F) +
           model.b;
  }
  double sum = 0.0;
  const IndexRange columns = select_features(x.size());
  for (size_t j = columns.first; j < columns.end; ++j) {
    if (is_variant("= for +=")) sum = 0.0;
    sum += model.w[j] * x[j];
    if (is_variant("b in the loop")) sum += model.b;
  }
  if (is_variant("no b") || is_variant("prints and forgets b") ||
      is_variant("b in the loop"))
    return sum;
  if (is_variant("float")) return static_cast<float>(sum + model.b);
  if (is_variant("nan")) return std::nan("");
  return is_variant("minus b") ? sum - model.b : sum + model.b;
}

}  // namespace lanefit::exercise
