// Linear dependencies among the features.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

namespace lanefit {

// A redundant column: up to rounding it is a linear combination of the
// columns `on`, plus a constant if the fit has an intercept. `on` is empty
// for a constant column.
struct Dependency {
  std::size_t column = 0;
  std::vector<std::size_t> on;
};

// Reads like a const std::vector<Dependency>. With more features than rows
// the list takes far longer than the fit, so it is computed on first access.
class Dependencies {
 public:
  using List = std::vector<Dependency>;

  Dependencies() = default;
  explicit Dependencies(List list);
  explicit Dependencies(std::function<List()> make_list);

  const List& get_list() const;
  operator const List&() const { return get_list(); }

  std::size_t size() const { return get_list().size(); }
  bool empty() const { return get_list().empty(); }
  const Dependency& operator[](std::size_t k) const { return get_list()[k]; }
  const Dependency& at(std::size_t k) const { return get_list().at(k); }
  const Dependency& front() const { return get_list().front(); }
  const Dependency& back() const { return get_list().back(); }
  List::const_iterator begin() const { return get_list().begin(); }
  List::const_iterator end() const { return get_list().end(); }

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace lanefit
