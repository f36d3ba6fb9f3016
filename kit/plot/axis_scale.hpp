// One axis: the position of each value, and which values get a tick.
#pragma once

#include <algorithm>
#include <limits>
#include <string>
#include <vector>

#include "kit/plot/figure.hpp"

namespace lanefit::kit::plot {

bool is_plottable(double value, Scale scale);

// Rounded, with no trailing zeros and a short exponent: 0.25, 1200, 3e-7.
std::string format_number(double value, int digits = 4);

struct Extent {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  void include_value(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
};

class AxisScale {
 public:
  // Spans `data` and the axis's marks, unless the axis sets its own limits.
  AxisScale(const Axis& axis, Extent data);

  // 0 at the lower limit and 1 at the upper; NaN if `value` is not plottable.
  double get_position(double value) const;
  double get_value(double position) const;

  // Half, because the length of −1e308 … 1e308 would overflow.
  double get_half_length() const { return high_ / 2 - low_ / 2; }
  void widen_range(double min_half_length);

  // About `count` round values. Each `at` is a position.
  std::vector<Mark> make_ticks(int count) const;

 private:
  double transform_value(double value) const;
  std::vector<double> list_linear_ticks(int count) const;
  std::vector<double> list_log_ticks(int count) const;

  Scale scale_;
  double low_ = 0.0;  // both limits are logarithms on a log scale
  double high_ = 1.0;
};

}  // namespace lanefit::kit::plot
