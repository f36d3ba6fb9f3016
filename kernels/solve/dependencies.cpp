#include "lanefit/dependencies.hpp"

#include <mutex>
#include <utility>

namespace lanefit {

struct Dependencies::State {
  List list;
  std::function<List()> make_list;  // empty once the list is made
  std::mutex mutex;                 // several threads may read one result
};

Dependencies::Dependencies(List list) : state_(std::make_shared<State>()) {
  state_->list = std::move(list);
}

Dependencies::Dependencies(std::function<List()> make_list)
    : state_(std::make_shared<State>()) {
  state_->make_list = std::move(make_list);
}

const Dependencies::List& Dependencies::get_list() const {
  static const List none;
  if (!state_) return none;
  const std::lock_guard lock(state_->mutex);
  if (state_->make_list) state_->list = state_->make_list();
  state_->make_list = nullptr;
  return state_->list;
}

}  // namespace lanefit
