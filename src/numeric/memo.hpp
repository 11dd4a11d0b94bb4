#pragma once

#include <map>
#include <mutex>

namespace rmtcert::detail {

/// Keeps one result for each key, usually a precision. Safe on several threads; references stay valid.
template <class Result, class Key = int>
class Memo {
 public:
  template <class Compute>
  const Result& get(const Key& key, Compute compute) const {
    const std::lock_guard lock(mutex_);
    auto found = results_.find(key);
    if (found == results_.end()) found = results_.emplace(key, compute()).first;
    return found->second;
  }

 private:
  mutable std::recursive_mutex mutex_;
  mutable std::map<Key, Result> results_;
};

}  // namespace rmtcert::detail
