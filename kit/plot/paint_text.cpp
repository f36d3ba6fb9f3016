#include <fmt/format.h>

#include <utility>

#include "kit/plot/canvas.hpp"
#include "kit/plot/paint.hpp"
#include "kit/plot/scene.hpp"
#include "kit/text/text.hpp"

namespace lanefit::kit {
namespace plot {
namespace {

int count_columns(const std::string& text) {
  return static_cast<int>(measure_width(text));
}

class TextPainter {
 public:
  explicit TextPainter(const TextOptions& options)
      : options_(options), width_(std::clamp(options.width, 30, 400)) {}

  std::string operator()(const BarChart& chart) {
    const BarScene scene = lay_out_bars(chart);
    add_title(scene.title);
    int label_width = 0;
    int note_width = 0;
    for (const Bar& bar : scene.bars) {
      label_width =
          std::max(label_width, count_columns(encode_text(bar.label)));
      note_width = std::max(note_width, count_columns(encode_text(bar.note)));
    }
    const int text_width = width_ * 4 / 5 - 3;
    label_width = std::min(label_width,
                           std::max(text_width / 2, text_width - note_width));
    note_width = std::min(note_width, text_width - label_width);

    const int span = width_ - label_width - note_width - 3;
    const int left = quantize_position(scene.zero, span + 1);
    for (const Bar& bar : scene.bars) {
      const double cells = (bar.value - scene.zero) * span;
      const std::string negative =
          format_bar(std::min<double>(-cells, left), true);
      const std::string positive =
          format_bar(std::min<double>(cells, span - left), false);
      add_line(pad_right(fit_text(bar.label, label_width), label_width + 1) +
               repeat_text(" ", left - count_columns(negative)) +
               apply_color(negative, 1, options_) + encode_text("│") +
               apply_color(positive, 0, options_) + " " +
               fit_text(bar.note, note_width));
    }
    return text_;
  }

  std::string operator()(const Plot& plot) {
    const PlotScene scene =
        lay_out_plot(plot, {.width = width_, .ascii = options_.ascii});
    Canvas canvas(scene.grid);
    canvas.draw_lines(scene.contours, Layer::background, gray);
    if (plot.contours) {
      add_legend_entry(options_.ascii ? "..." : "⠂⠂⠂", gray,
                       plot.contours->label);
    }
    int color = 0;
    for (const Trace& trace : scene.traces) {
      draw_trace(canvas, scene.grid, trace, color++);
    }
    for (const ReferenceLine& reference : scene.references) {
      draw_reference(canvas, scene.grid, reference);
    }

    add_title(plot.title);
    add_y_axis(canvas, scene, append_scale(plot.y.label, plot.y.scale));
    add_x_axis(scene, append_scale(plot.x.label, plot.x.scale));
    add_legend();
    return text_;
  }

 private:
  std::string encode_text(const std::string& text) const {
    return options_.ascii ? to_ascii(make_printable(text))
                          : make_printable(text);
  }
  std::string fit_text(const std::string& text, int width) const {
    return truncate_text(encode_text(text), width);
  }
  void add_line(const std::string& line) {
    text_ += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }

  void add_title(const std::string& title) {
    for (const std::string& line :
         wrap_words(encode_text(title), width_, 3)) {
      add_line(options_.color ? "\x1b[1m" + line + "\x1b[0m" : line);
    }
  }

  // Unicode has eighths of a block that grow to the right, but only a half
  // that grows to the left.
  std::string format_bar(double cells, bool is_leftward) const {
    if (cells <= 0) return "";
    if (options_.ascii) return repeat_text("#", std::lround(cells));
    const long eighths = std::max(1L, std::lround(cells * 8));
    const std::string whole = repeat_text("█", eighths / 8);
    if (is_leftward)
      return (eighths % 8 >= 3 ? "▐" : eighths < 3 ? "▕" : "") + whole;
    constexpr const char* parts[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    return whole + parts[eighths % 8];
  }

  void draw_trace(Canvas& canvas, Grid grid, const Trace& trace, int color) {
    const auto draw_markers = [&](const std::string& symbol, Layer layer) {
      for (const Polyline& dot : trace.dots) {
        canvas.draw_text(grid.find_cell(dot.front()), symbol, layer, color);
      }
    };
    canvas.draw_lines(trace.lines, Layer::line, color);
    for (const Point tag : trace.tags) {
      canvas.draw_text(grid.find_cell(tag), {trace.letter}, Layer::text,
                       color);
    }
    if (trace.style != Style::points) {
      std::string symbol = "─";
      // More markers than this would hide the line.
      if (trace.style == Style::path && trace.dots.size() <= 16) {
        symbol = options_.ascii ? "*" : "•";
        draw_markers(symbol, Layer::vertex);
      }
      if (trace.letter != 0) symbol = trace.letter;
      add_legend_entry("─" + symbol + "─", color, trace.label);
    } else if (trace.is_sparse() || has_dense_scatter_) {
      const std::string symbol{"ox+*#%@"[symbol_count_++ % 7]};
      draw_markers(symbol, trace.is_sparse() ? Layer::text : Layer::scatter);
      add_legend_entry(" " + symbol + " ", color, trace.label);
    } else {
      has_dense_scatter_ = true;
      canvas.draw_lines(trace.dots, Layer::scatter, color);
      add_legend_entry(options_.ascii ? "..." : "⠢⠑⠔", color, trace.label);
    }
  }

  void draw_reference(Canvas& canvas, Grid grid,
                      const ReferenceLine& reference) const {
    const char* dash = reference.is_vertical ? (options_.ascii ? ":" : "┊")
                                             : (options_.ascii ? "-" : "┄");
    for (const Point p : grid.rasterize_lines({reference.line})) {
      canvas.draw_text(grid.find_cell(p), dash, Layer::background, gray);
    }
    if (reference.label.empty()) return;
    canvas.draw_text(reference.label_start, " " + reference.label + " ",
                     Layer::text, gray);
  }

  void add_y_axis(const Canvas& canvas, const PlotScene& scene,
                  const std::string& label) {
    if (!label.empty()) add_line(fit_text(label, width_));
    std::vector<std::string> axis(scene.grid.rows, "│");
    for (const Mark& tick : scene.y_ticks) {
      axis[scene.grid.find_cell({0, tick.at}).row] = tick.label + " ┤";
    }
    for (int row = 0; row < scene.grid.rows; ++row) {
      add_line(pad_left(encode_text(axis[row]), scene.gutter) +
               canvas.format_row(row, options_));
    }
  }

  void add_x_axis(const PlotScene& scene, const std::string& label) {
    std::string axis = pad_left("└", scene.gutter);
    std::string numbers;
    for (const Mark& tick : scene.x_ticks) {
      const int column =
          scene.gutter + scene.grid.find_cell({tick.at, 0}).column;
      const int width = count_columns(tick.label);
      const int start = std::clamp(column - width / 2, 0, width_ - width);
      if (!numbers.empty() && start <= count_columns(numbers)) continue;
      numbers = pad_right(numbers, start) + tick.label;
      axis +=
          repeat_text("─", std::max(0, column - count_columns(axis))) + "┬";
    }
    add_line(
        encode_text(axis + repeat_text("─", width_ - count_columns(axis))));
    add_line(numbers);
    if (label.empty()) return;
    const std::string text = fit_text(label, width_);
    const int padding = width_ - count_columns(text);
    add_line(
        repeat_text(" ", std::min((padding + scene.gutter) / 2, padding)) +
        text);
  }

  void add_legend_entry(const std::string& sample, int color,
                        const std::string& label) {
    if (label.empty()) return;
    legend_.emplace_back(apply_color(encode_text(sample), color, options_),
                         fit_text(label, width_ - 6));
  }

  // The entries are aligned in as many columns as fit.
  void add_legend() {
    int max_width = 0;
    for (const auto& entry : legend_) {
      max_width = std::max(max_width, count_columns(entry.second));
    }
    const std::size_t per_line = width_ / (max_width + 6);
    std::string line;
    for (std::size_t k = 1; k <= legend_.size(); ++k) {
      const auto& [sample, label] = legend_[k - 1];
      line += fmt::format("  {} {}", sample, pad_right(label, max_width));
      if (k % per_line == 0 || k == legend_.size())
        add_line(std::exchange(line, ""));
    }
  }

  TextOptions options_;
  int width_;
  std::string text_;
  std::vector<std::pair<std::string, std::string>> legend_;  // sample, label
  int symbol_count_ = 0;
  bool has_dense_scatter_ = false;
};

}  // namespace
}  // namespace plot

std::string paint_text(const Figure& figure, const TextOptions& options) {
  std::string text = std::visit(plot::TextPainter(options), figure);
  const int excess_rows =
      static_cast<int>(std::ranges::count(text, '\n')) - options.height;
  const Plot* original = std::get_if<Plot>(&figure);
  if (original == nullptr || options.height == 0 || excess_rows <= 0)
    return text;
  Plot shorter = *original;
  shorter.rows -= excess_rows;
  return plot::TextPainter(options)(shorter);
}

}  // namespace lanefit::kit
