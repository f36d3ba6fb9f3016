// `lanefit fit`: table/ reads the file, workflow/ fits it, and report.cpp
// says what they found.

#include "tools/fit/report.hpp"

int main(int argc, char** argv) {
  using namespace lanefit;
  kit::Document page("lanefit-fit", "A linear model of your table");
  workflow::Analysis analysis;
  workflow::register_analysis(page, analysis);
  return page.run(argc, argv,
                  [&] { workflow::write_report(page, analysis); });
}
