#include "kit/program/progress.hpp"

#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <future>

#include "kit/text/text.hpp"

namespace lanefit::kit {

namespace {

// The thread sleeps throughout, so it does not disturb what is being timed.
void print_activity_if_slow(const std::string& activity,
                            const std::shared_future<void>& finished) {
  if (finished.wait_for(std::chrono::seconds(1)) ==
      std::future_status::ready) {
    return;
  }
  const std::string line =
      "  (" + truncate_text(to_ascii(make_printable(activity)), 70) + " ...)";
  if (isatty(STDERR_FILENO) == 0) {
    std::fprintf(stderr, "%s\n", line.c_str());
    return;
  }
  std::fputs(line.c_str(), stderr);
  finished.wait();
  std::fprintf(stderr, "\r%s\r", repeat_text(" ", line.size()).c_str());
}

}  // namespace

struct Progress::State {
  std::promise<void> finished;
  std::future<void> printer;
};

Progress::Progress(const std::string& activity)
    : state_(std::make_unique<State>()) {
  // If no thread can be started, the task is deferred and never runs.
  state_->printer = std::async(std::launch::async | std::launch::deferred,
                               print_activity_if_slow, activity,
                               state_->finished.get_future().share());
}

// The destructor of `printer` then joins the thread.
Progress::~Progress() {
  state_->finished.set_value();
}

}  // namespace lanefit::kit
