// An interactive figure, controlled by arrow keys in a terminal, and by a
// slider in the live book. Lesson::live in lesson.hpp shows how to write one.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "kit/plot/figure.hpp"

namespace lanefit::kit {

// What a live figure shows at one value.
struct Snapshot {
  std::vector<Figure> figures;  // one, or two side by side
  std::string sentence;         // what is happening, in three lines or fewer
};

// The values at which a slider can stop, in ascending order.
using Stops = std::vector<double>;

// from, from + step … to.
Stops linear_stops(double from, double to, double step);
// Evenly spaced on a log scale, then rounded to `digits` significant ones.
Stops log_stops(double from, double to, int per_decade, int digits = 2);
// The sorted union, such as of coarse stops and finer ones in a subrange.
Stops merge_stops(Stops first, const Stops& second);

class LiveFigure {
 public:
  // The live book calls this without running the lesson, so it can capture
  // nothing.
  using Draw = Snapshot (*)(double value);

  // Define it outside any function, since the book has to find it.
  LiveFigure(std::string name, Stops stops, Draw draw);
  LiveFigure(const LiveFigure&) = delete;
  LiveFigure& operator=(const LiveFigure&) = delete;

  // This program's live figures are numbered from 0, as they are defined.
  static const LiveFigure& find_by_number(std::size_t number);
  std::size_t number() const { return number_; }

  const std::string& name() const { return name_; }
  Snapshot at(double value) const { return draw_(value); }

  // The stops, with `start` among them, and the index of `start`.
  struct Slider {
    Stops stops;
    std::size_t position = 0;
  };
  Slider make_slider(double start) const;

 private:
  std::string name_;
  Stops stops_;
  Draw draw_;
  std::size_t number_;
};

}  // namespace lanefit::kit
