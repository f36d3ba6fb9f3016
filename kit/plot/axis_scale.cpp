#include "kit/plot/axis_scale.hpp"

#include <fmt/format.h>

#include <cmath>

namespace lanefit::kit::plot {
namespace {

double clamp_to_finite(double value) {
  constexpr double max = std::numeric_limits<double>::max();
  return std::clamp(value, -max, max);
}

// 1, 2 or 5 times a power of ten, whichever is nearest.
double round_step(double step) {
  const double unit = std::pow(10.0, std::floor(std::log10(step)));
  const double ratio = step / unit;
  return unit * (ratio < 1.42 ? 1 : ratio < 3.17 ? 2 : ratio < 7.08 ? 5 : 10);
}

}  // namespace

bool is_plottable(double value, Scale scale) {
  return std::isfinite(value) && (scale == Scale::linear || value > 0);
}

std::string format_number(double value, int digits) {
  if (value == 0) return "0";
  if (!std::isfinite(value)) return fmt::format("{}", value);
  const std::string text = fmt::format("{:.{}e}", value, digits - 1);
  const std::size_t e = text.find('e');
  const int exponent = std::stoi(text.substr(e + 1));
  if (exponent >= -3 && exponent < 6) {
    return fmt::format("{:.{}g}", value, std::max(digits, exponent + 1));
  }
  return fmt::format("{}e{}", std::stod(text.substr(0, e)), exponent);
}

AxisScale::AxisScale(const Axis& axis, Extent data) : scale_(axis.scale) {
  const bool has_min = axis.min && is_plottable(*axis.min, scale_);
  const bool has_max = axis.max && is_plottable(*axis.max, scale_);
  for (const Mark& mark : axis.marks) {
    if (is_plottable(mark.at, scale_)) data.include_value(mark.at);
  }
  if (has_min) data.include_value(*axis.min);
  if (has_max) data.include_value(*axis.max);
  if (data.low > data.high) return;

  low_ = transform_value(has_min ? *axis.min : data.low);
  high_ = transform_value(has_max ? *axis.max : data.high);
  if (low_ > high_) std::swap(low_, high_);
  const double margin = get_half_length() * 0.04;
  if (!has_min) low_ = clamp_to_finite(low_ - margin);
  if (!has_max) high_ = clamp_to_finite(high_ + margin);

  const double magnitude = std::max(std::abs(low_), std::abs(high_));
  if (low_ == high_) widen_range(magnitude == 0 ? 1.0 : magnitude / 10);
  // Tick labels must differ within their 14 significant digits.
  widen_range(
      std::max(magnitude * 1e-11, scale_ == Scale::log ? 1e-11 : 1e-305));
}

double AxisScale::transform_value(double value) const {
  return scale_ == Scale::log ? std::log10(value) : value;
}

double AxisScale::get_position(double value) const {
  if (!is_plottable(value, scale_)) return std::nan("");
  // The clamp keeps the clipping arithmetic finite.
  return std::clamp(
      (transform_value(value) / 2 - low_ / 2) / get_half_length(), -1e9, 1e9);
}

double AxisScale::get_value(double position) const {
  const double value = std::lerp(low_, high_, position);
  return scale_ == Scale::log ? clamp_to_finite(std::pow(10.0, value))
                              : value;
}

void AxisScale::widen_range(double min_half_length) {
  if (min_half_length <= get_half_length()) return;
  const double middle = low_ / 2 + high_ / 2;
  low_ = clamp_to_finite(middle - min_half_length);
  high_ = clamp_to_finite(middle + min_half_length);
}

std::vector<Mark> AxisScale::make_ticks(int count) const {
  count = std::max(count, 4);
  const bool spans_decade = scale_ == Scale::log && high_ - low_ >= 1;
  std::vector<Mark> ticks;
  for (const double value :
       spans_decade ? list_log_ticks(count) : list_linear_ticks(count)) {
    const double position = get_position(value);
    if (position > -1e-9 && position < 1 + 1e-9) {
      ticks.push_back(
          {format_number(value, spans_decade ? 1 : 14), position});
    }
  }
  return ticks;
}

std::vector<double> AxisScale::list_linear_ticks(int count) const {
  const double low = get_value(0);
  const double step =
      round_step(std::max((get_value(1) / 2 - low / 2) / count * 2, 1e-307));
  std::vector<double> values;
  for (int k = 0; k <= 2 * count; ++k) {
    values.push_back((std::ceil(low / step - 1e-9) + k) * step);
  }
  return values;
}

std::vector<double> AxisScale::list_log_ticks(int count) const {
  const double decades = high_ - low_;
  const int stride =
      static_cast<int>(round_step(std::max(1.0, decades / count)));
  std::vector<double> mantissas{1};
  if (decades < 2 || decades * 3 <= count) {
    mantissas = {1, 2, 5};
  } else if (decades * 2 <= count) {
    mantissas = {1, 3};
  }

  std::vector<double> values;
  const int first = static_cast<int>(std::floor(low_ / stride)) * stride;
  for (int exponent = first; exponent <= high_; exponent += stride) {
    for (const double mantissa : mantissas) {
      values.push_back(mantissa * std::pow(10.0, exponent));
    }
  }
  return values;
}

}  // namespace lanefit::kit::plot
