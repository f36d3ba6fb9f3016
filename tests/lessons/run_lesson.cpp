// Usage: run_lesson PROGRAM every-target|best-target [OPTION...]
//
// Runs a lesson through a pipe, as it is and with --plain. It must pass its
// own checks and print text that fits an 80-column terminal.

#include <algorithm>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "kit/program/process.hpp"
#include "kit/text/text.hpp"
#include "lanefit/machine.hpp"

namespace {

using namespace lanefit::kit;
using Words = std::vector<std::string>;

void require(bool holds, const std::string& complaint) {
  if (!holds) {
    throw std::runtime_error(complaint);
  }
}

std::string output_of(const Words& command, Words environment) {
  environment.emplace_back("LANEFIT_MINIMAL_TIMING=1");
  const auto [status, output] = run_process(
      command, {.out = Stream::capture, .environment = environment});
  require(status == 0, output + "exit status " + std::to_string(status));
  require(output.find("Lesson ") != std::string::npos, "no title");
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);) {
    require(measure_width(line) <= 80, "over 80 columns: " + line);
    require(make_printable(line) == line, "a control character in: " + line);
  }
  return output;
}

void check_plain(Words command, const std::string& target,
                 const std::string& usual) {
  std::cout << "with --plain on " << target << '\n' << std::flush;
  command.insert(command.end(), {"--plain", "--simd", target});
  // Python is slow, and the first run has tried it.
  const std::string plain = output_of(command, {"LANEFIT_PYTHON=false"});
  require(to_ascii(plain) == plain, plain + "not ASCII");
  const auto question_marks = [](const std::string& text) {
    return std::count(text.begin(), text.end(), '?');
  };
  require(question_marks(plain) <= question_marks(usual),
          plain + "a symbol became '?'; spell it in kit/text/ascii.cpp");
}

}  // namespace

int main(int argc, char** argv) {
  try {
    Words command(argv + 1, argv + argc);
    Words targets = lanefit::simd_targets();
    if (command.at(1) != "every-target") {
      targets.resize(1);
    } else if (targets.size() > 1) {
      targets.erase(targets.begin());  // the first run uses the best
    }
    command.erase(command.begin() + 1);
    const std::string usual = output_of(command, {});
    for (const std::string& target : targets) {
      check_plain(command, target, usual);
    }
    return 0;
  } catch (const std::exception& error) {
    std::cout << error.what() << '\n';
    return 1;
  }
}
