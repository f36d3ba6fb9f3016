#pragma once

#include <memory>
#include <string>

namespace lanefit::kit {

// Names a slow activity on standard error. It appears only
// if the object lives for over a second, so put nothing on the page
// meanwhile.
//
//   const Progress waiting("timing the Python loop");
class Progress {
 public:
  explicit Progress(const std::string& activity);
  ~Progress();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lanefit::kit
