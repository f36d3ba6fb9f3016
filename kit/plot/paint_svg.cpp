#include "kit/plot/paint.hpp"
#include "kit/plot/scene.hpp"
#include "kit/plot/svg_document.hpp"

namespace lanefit::kit {
namespace plot {
namespace {

class SvgPainter : public SvgDocument {
 public:
  std::string operator()(const BarChart& chart) {
    const BarScene scene = lay_out_bars(chart);
    add_title(scene.title);
    const double span = right - margin;
    const double zero = margin + scene.zero * span;
    for (const Bar& bar : scene.bars) {
      bottom_ += line_height + 3;
      const std::string note = fit_text(
          bar.note, std::max(span / 2, span - measure_text(bar.label + " ")));
      add_text({margin, bottom_},
               fit_text(bar.label, span - measure_text(note)));
      add_text({right, bottom_}, note, "end", muted);
      const double end = margin + bar.value * span;
      const double y = bottom_ + 12;
      const char* flat_ends = " stroke-linecap='butt'";
      add_path({{{margin, y}, {right, y}}}, grid_color, 12, flat_ends);
      add_path({{{zero, y}, {end, y}}}, palette[end < zero ? 1 : 0], 12,
               flat_ends);
      add_path({{{zero, y - 8}, {zero, y + 8}}}, muted);
      bottom_ += 18;
    }
    return finish_document();
  }

  std::string operator()(const Plot& plot) {
    const PlotScene scene =
        lay_out_plot(plot, {.width = 60,
                            .cell_aspect = letter_width / row_height,
                            .columns_per_tick = 10});
    add_title(plot.title);
    left_ = right - scene.grid.columns * letter_width;
    height_ = scene.grid.rows * row_height;
    add_axes(scene, append_scale(plot.x.label, plot.x.scale),
             append_scale(plot.y.label, plot.y.scale));

    add_path(map_lines_to_page(scene.contours), contour_color);
    if (plot.contours && !plot.contours->label.empty()) {
      const auto [x, y] = add_legend_entry(plot.contours->label);
      add_path({{{x - 12, y}, {x + 12, y}}}, contour_color);
    }
    for (std::size_t k = 0; k < scene.traces.size(); ++k) {
      add_trace(scene.traces[k], palette[k % std::size(palette)]);
    }
    for (const ReferenceLine& reference : scene.references) {
      add_reference(reference, scene.grid);
    }
    // Tags are drawn last, so that no line covers them.
    for (std::size_t k = 0; k < scene.traces.size(); ++k) {
      for (const Point tag : scene.traces[k].tags) {
        add_tag(map_to_page(tag), scene.traces[k].letter,
                palette[k % std::size(palette)]);
      }
    }
    return finish_document();
  }

 private:
  static constexpr double row_height = 18;

  Point map_to_page(Point p) const {
    return {left_ + p.x * (right - left_), top_ + (1 - p.y) * height_};
  }

  std::vector<Polyline> map_lines_to_page(std::vector<Polyline> lines) const {
    for (Polyline& line : lines) {
      for (Point& p : line) {
        p = map_to_page(p);
      }
    }
    return lines;
  }

  void add_axes(const PlotScene& scene, const std::string& x_label,
                const std::string& y_label) {
    if (!y_label.empty()) {
      bottom_ += line_height + 3;
      add_text({margin, bottom_}, fit_text(y_label, right), "start", muted);
    }
    top_ = bottom_ + 12;
    bottom_ = top_ + height_ + line_height;
    for (const Mark& tick : scene.y_ticks) {
      const double y = map_to_page({0, tick.at}).y;
      add_path({{{left_, y}, {right, y}}}, grid_color);
      add_text({left_ - 6, y + 5}, tick.label, "end", muted);
    }
    double min_x = 0;  // where the previous tick label ends
    for (const Mark& tick : scene.x_ticks) {
      const double x = map_to_page({tick.at, 0}).x;
      add_path({{{x, top_}, {x, top_ + height_}}}, grid_color);
      const double half_width = measure_text(tick.label) / 2;
      const double center = std::min(x, page_width - half_width - 4);
      if (center - half_width < min_x) continue;
      add_text({center, bottom_}, tick.label, "middle", muted);
      min_x = center + half_width + letter_width;
    }
    add_path(map_lines_to_page({Polyline{{0, 1}, {0, 0}, {1, 0}}}), muted);
    if (!x_label.empty()) {
      bottom_ += line_height;
      add_text({(left_ + right) / 2, bottom_},
               fit_text(x_label, right - left_), "middle", muted);
    }
  }

  // The label is beside the dashed line, with an outline in the background
  // color. Its width is an estimate, so it is anchored at the end that
  // matters.
  void add_reference(const ReferenceLine& reference, Grid grid) {
    const Point from = map_to_page(reference.line.front());
    add_path({{from, map_to_page(reference.line.back())}}, muted, 1,
             " stroke-dasharray='4 4'");
    const Cell line = grid.find_cell(reference.line.front());
    const auto [column, row] = reference.label_start;
    bool is_right_aligned = column > 0;
    Point at{left_ + (column + 1) * letter_width,
             from.y + (row > line.row ? 14 : -5)};
    if (reference.is_vertical) {
      is_right_aligned = column < line.column;
      at = {from.x + (is_right_aligned ? -5 : 5),
            top_ + row * row_height + 13};
    } else if (is_right_aligned) {
      at.x += measure_text(reference.label);
    }
    add_text(at, reference.label, is_right_aligned ? "end" : "start", muted,
             use_color("stroke", background) +
                 " font-size='13' stroke-width='3' paint-order='stroke'");
  }

  void add_tag(Point at, char letter, Color color) {
    add_path({{at}}, color, 16);
    add_text({at.x, at.y + 4}, {letter}, "middle", background,
             " font-size='12' font-weight='600'");
  }

  void add_trace(const Trace& trace, Color color) {
    const bool is_scatter = trace.style == Style::points;
    const bool is_dense =
        is_scatter ? trace.dots.size() > 300 : !trace.is_sparse();
    const double dot_size = is_dense                          ? 3
                            : is_scatter && trace.is_sparse() ? 8
                                                              : 5;
    // Scatter series alternate between round and square dots.
    const std::string cap = is_scatter && scatter_count_++ % 2 == 1
                                ? " stroke-linecap='square'"
                                : "";
    add_path(map_lines_to_page(trace.lines), color,
             trace.style == Style::line ? 2.2 : 1.4);
    add_path(map_lines_to_page(trace.dots), color, dot_size,
             is_scatter && is_dense ? cap + " opacity='0.45'" : cap);

    if (trace.label.empty()) return;
    const auto [x, y] = add_legend_entry(trace.label);
    if (is_scatter) {
      add_path({Polyline{{x, y}}}, color, 7, cap);
    } else {
      add_path({{{x - 12, y}, {x + 12, y}}}, color, 2.2);
    }
    if (trace.letter != 0) add_tag({x, y}, trace.letter, color);
  }

  double left_ = 0;  // the plotting area
  double top_ = 0;
  double height_ = 0;
  int scatter_count_ = 0;
};

}  // namespace
}  // namespace plot

std::string paint_svg(const Figure& figure) {
  return std::visit(plot::SvgPainter(), figure);
}

}  // namespace lanefit::kit
