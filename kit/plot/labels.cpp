// Greedy label placement: each label takes the candidate position where it
// hides least, and then counts as an obstacle to the next.

#include <algorithm>
#include <map>
#include <utility>

#include "kit/plot/scene.hpp"
#include "kit/text/text.hpp"

namespace lanefit::kit::plot {
namespace {

constexpr int text_cost = 1000;  // a pixel of a line costs 1

// The cost of hiding each cell of a grid.
class CostMap {
 public:
  explicit CostMap(Grid grid) : grid_(grid) {}

  void add_cost(Cell cell, int cost) {
    costs_[{cell.row, cell.column}] += cost;
  }

  void add_lines(const std::vector<Polyline>& lines, int cost) {
    for (const Point p : grid_.rasterize_lines(lines)) {
      add_cost(grid_.find_cell(p), cost);
    }
  }

  // Of `width` cells from `start` rightward.
  int sum_costs(Cell start, int width) const {
    int sum = 0;
    const auto end = costs_.lower_bound({start.row, start.column + width});
    for (auto it = costs_.lower_bound({start.row, start.column}); it != end;
         ++it) {
      sum += it->second;
    }
    return sum;
  }

 private:
  Grid grid_;
  std::map<std::pair<int, int>, int> costs_;  // by row, then column
};

// In order of preference: from the top of a vertical line, or the right end
// of a horizontal one. A curve often runs along its asymptote, so the rows on
// either side of that are candidates too.
std::vector<Cell> list_candidates(const ReferenceLine& reference, int width,
                                  Grid grid) {
  const Cell line = grid.find_cell(reference.line.front());
  std::vector<Cell> cells;
  if (reference.is_vertical) {
    for (int row = 0; row < grid.rows; ++row) {
      cells.push_back({line.column + 1, row});
      cells.push_back({line.column - width, row});
    }
  } else {
    for (const int row : {line.row, line.row - 1, line.row + 1}) {
      for (int column = grid.columns - width; column >= 0; --column) {
        cells.push_back({column, row});
      }
    }
  }
  std::erase_if(cells, [&](Cell cell) {
    return cell.row < 0 || cell.row >= grid.rows || cell.column < 0 ||
           cell.column + width > grid.columns;
  });
  return cells;
}

void place_label(ReferenceLine& reference, Grid grid, CostMap& costs) {
  const int width = static_cast<int>(measure_width(reference.label)) + 2;
  const Cell start = std::ranges::min(
      list_candidates(reference, width, grid), {},
      [&](Cell cell) { return costs.sum_costs(cell, width); });
  reference.label_start = start;
  for (int i = 0; i < width; ++i) {
    costs.add_cost({start.column + i, start.row}, text_cost);
  }
}

// Tags each half of the line near its middle. A tag in a cell that another
// line crosses is ambiguous, so that costs most; nearby clutter costs less.
void place_tags(Trace& trace, Grid grid, CostMap& costs) {
  costs.add_lines(trace.lines, -1);
  const std::vector<Point> points = grid.rasterize_lines(trace.lines);
  const int count = static_cast<int>(points.size());
  const int half = (count + 1) / 2;
  for (int first = 0; first < count; first += half) {
    const auto compute_cost = [&](int index) {
      const auto [column, row] = grid.find_cell(points[index]);
      const int offset = std::abs(index - first - half / 2);
      int cost =
          20 * costs.sum_costs({column - 1, row}, 3) + 60 * offset / half;
      for (const int neighbor : {row - 1, row, row + 1}) {
        cost += std::min(costs.sum_costs({column - 3, neighbor}, 7), 100);
      }
      return cost;
    };
    int best = first;
    for (int i = first; i < std::min(first + half, count); ++i) {
      if (compute_cost(i) < compute_cost(best)) best = i;
    }
    trace.tags.push_back(points[best]);
    costs.add_cost(grid.find_cell(points[best]), text_cost);
  }
  costs.add_lines(trace.lines, 1);
}

bool is_labelled_line(const Trace& trace) {
  return trace.style != Style::points && !trace.label.empty();
}

}  // namespace

void place_labels(PlotScene& scene) {
  CostMap costs(scene.grid);
  for (const Trace& trace : scene.traces) {
    costs.add_lines(trace.lines, 1);
    // Hiding part of a dense scatter loses nothing.
    if (trace.style == Style::points && trace.is_sparse()) {
      costs.add_lines(trace.dots, text_cost);
    }
  }
  for (ReferenceLine& reference : scene.references) {
    if (!reference.label.empty()) place_label(reference, scene.grid, costs);
    costs.add_lines({reference.line}, 1);
  }
  if (std::ranges::count_if(scene.traces, is_labelled_line) < 2) return;
  int index = 0;
  for (Trace& trace : scene.traces) {
    if (!is_labelled_line(trace)) continue;
    trace.letter = static_cast<char>('a' + index++ % 26);
    place_tags(trace, scene.grid, costs);
  }
}

}  // namespace lanefit::kit::plot
