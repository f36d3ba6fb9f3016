// An SVG document that grows downward: its elements, legend and color scheme.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <string>
#include <utility>

#include "kit/plot/geometry.hpp"
#include "kit/text/text.hpp"

namespace lanefit::kit::plot {

class SvgDocument {
 protected:
  // A narrow page with large type stays legible when a phone shrinks it.
  static constexpr double page_width = 500;
  static constexpr double margin = 14;
  static constexpr double right = page_width - margin;
  static constexpr double line_height = 19;
  static constexpr double letter_width = 8;  // a high estimate, at 14 px

  // Elements carry their light colors, which any viewer can show, and a
  // style sheet substitutes the dark ones.
  struct Color {
    const char* light;
    const char* dark;
  };
  static constexpr Color background{"#fff", "#16191d"};
  static constexpr Color foreground{"#1f2328", "#e2e4e7"};
  static constexpr Color muted{"#59636e", "#9ea7b2"};
  static constexpr Color grid_color{"#e6eaee", "#2c3239"};
  static constexpr Color contour_color{"#9aa7b5", "#5f6b78"};
  // After Okabe and Ito's palette for color-blind readers.
  static constexpr Color palette[] = {
      {"#0072b2", "#56b4e9"}, {"#d55e00", "#f5873b"}, {"#009e73", "#2fc79b"},
      {"#b8569a", "#dd8cc3"}, {"#c98a00", "#e6c229"}, {"#3d3d3d", "#cfcfcf"},
      {"#3fa2dc", "#9a9cff"}};

  static double measure_text(const std::string& text) {
    return static_cast<double>(measure_width(text)) * letter_width;
  }

  static std::string fit_text(const std::string& text, double width) {
    return truncate_text(make_printable(text),
                         static_cast<std::size_t>(width / letter_width));
  }

  // Returns the attribute, and records its dark rule. The class confines the
  // rule to figures, in case one is pasted into a page.
  std::string use_color(const char* property, Color color) {
    dark_rules_.insert(fmt::format(".figure-svg [{0}='{1}']{{{0}:{2}}}",
                                   property, color.light, color.dark));
    return fmt::format(" {}='{}'", property, color.light);
  }

  void add_text(Point at, const std::string& text,
                const char* anchor = "start", Color color = foreground,
                const std::string& attributes = "") {
    body_ += fmt::format(
        "<text x='{:.1f}' y='{:.1f}' text-anchor='{}'{}{}>{}</text>\n", at.x,
        at.y, anchor, use_color("fill", color), attributes, escape_xml(text));
  }

  // A dot is a line of almost no length, drawn by its cap.
  void add_path(const std::vector<Polyline>& lines, Color color,
                double width = 1, const std::string& attributes = "") {
    if (lines.empty()) return;
    body_ += "<path d='";
    for (const Polyline& line : lines) {
      char command = 'M';
      for (const Point p : line) {
        body_ += fmt::format("{}{:.1f} {:.1f}", std::exchange(command, 'L'),
                             p.x, p.y);
      }
      if (line.size() == 1) body_ += "h.1";
    }
    body_ += fmt::format("'{} stroke-width='{}'{}/>\n",
                         use_color("stroke", color), width, attributes);
  }

  void add_title(const std::string& title) {
    title_ = make_printable(title);
    for (const std::string& line : wrap_words(title_, 54, 3)) {
      bottom_ += line_height;
      add_text({margin, bottom_}, line, "start", foreground,
               " font-weight='600'");
    }
  }

  // Returns the center of the entry's sample, for the caller to draw.
  Point add_legend_entry(const std::string& label) {
    constexpr double sample_width = 32;
    const std::string text = fit_text(label, right - margin - sample_width);
    if (legend_x_ + sample_width + measure_text(text) > right) {
      legend_x_ = margin;
      bottom_ += line_height + 4;
    }
    const Point center{legend_x_ + 13, bottom_ - 5};
    add_text({legend_x_ + sample_width, bottom_}, text);
    legend_x_ += sample_width + measure_text(text) + 12;
    return center;
  }

  std::string finish_document() {
    const double height = bottom_ + margin;
    const std::string fill = use_color("fill", background);
    return fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' role='img' "
        "class='figure-svg' "
        "viewBox='0 0 {0} {1}' width='{2}' height='{3}' fill='none' "
        "font-family='system-ui, Helvetica, Arial, sans-serif' "
        "font-size='14' stroke-linecap='round' stroke-linejoin='round'>\n"
        "<title>{4}</title>\n"
        "<style>@media screen and "
        "(prefers-color-scheme:dark){{{5}}}</style>\n"
        "<rect width='{0}' height='{1}' rx='6'{6}/>\n{7}</svg>\n",
        page_width, height, page_width * 1.25, height * 1.25,
        escape_xml(title_), fmt::join(dark_rules_, ""), fill, body_);
  }

  double bottom_ = 6;  // of what has been drawn so far

 private:
  static std::string escape_xml(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
      escaped += c == '<'   ? "&lt;"
                 : c == '>' ? "&gt;"
                 : c == '&' ? "&amp;"
                            : std::string{c};
    }
    return escaped;
  }

  std::string title_;
  std::string body_;
  std::set<std::string> dark_rules_;
  double legend_x_ = page_width;
};

}  // namespace lanefit::kit::plot
