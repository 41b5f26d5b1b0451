#include "sandbox/editor/changes.hpp"

namespace carom::sandbox {
namespace {

constexpr std::size_t mostChanges = 500;

}  // namespace

void Changes::remember(Draft before) {
  future_.clear();
  past_.push_back(std::move(before));
  std::size_t bytes = 0;
  for (const Draft& draft : past_) bytes += draft.bytes();
  while (past_.size() > mostChanges || (past_.size() > 1 && bytes > budgetBytes_)) {
    bytes -= past_.front().bytes();
    past_.pop_front();
  }
}

Draft Changes::trade(Draft present, std::deque<Draft>& from, std::deque<Draft>& to) {
  to.push_back(std::move(present));
  Draft next = std::move(from.back());
  from.pop_back();
  return next;
}

void Changes::clear() {
  past_.clear();
  future_.clear();
}

}  // namespace carom::sandbox
