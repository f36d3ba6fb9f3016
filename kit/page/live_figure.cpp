#include "kit/page/live_figure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

namespace lanefit::kit {
namespace {

std::vector<const LiveFigure*>& get_registry() {
  static std::vector<const LiveFigure*> figures;
  return figures;
}

// Rounding through text makes a stop at 0.3 the same double as `--alpha 0.3`.
double parse_stop(const std::string& text) {
  return std::strtod(text.c_str(), nullptr) + 0.0;  // never −0
}

}  // namespace

Stops linear_stops(double from, double to, double step) {
  Stops stops;
  for (int k = 0; k <= std::lround((to - from) / step); ++k) {
    stops.push_back(parse_stop(fmt::format("{:.12f}", from + k * step)));
  }
  return stops;
}

Stops log_stops(double from, double to, int per_decade, int digits) {
  Stops stops;
  for (int k = 0; k < per_decade * std::log10(to / from) - 0.5; ++k) {
    const double exact = from * std::pow(10.0, 1.0 * k / per_decade);
    stops.push_back(parse_stop(fmt::format("{:.{}g}", exact, digits)));
  }
  return merge_stops(stops, {to});
}

Stops merge_stops(Stops first, const Stops& second) {
  first.insert(first.end(), second.begin(), second.end());
  std::sort(first.begin(), first.end());
  first.erase(std::unique(first.begin(), first.end()), first.end());
  return first;
}

LiveFigure::LiveFigure(std::string name, Stops stops, Draw draw)
    : name_(std::move(name)),
      stops_(std::move(stops)),
      draw_(draw),
      number_(get_registry().size()) {
  get_registry().push_back(this);
}

const LiveFigure& LiveFigure::find_by_number(std::size_t number) {
  return *get_registry().at(number);
}

LiveFigure::Slider LiveFigure::make_slider(double start) const {
  const Stops stops = merge_stops(stops_, {start});
  const auto found = std::find(stops.begin(), stops.end(), start);
  return {stops, static_cast<std::size_t>(found - stops.begin())};
}

}  // namespace lanefit::kit
