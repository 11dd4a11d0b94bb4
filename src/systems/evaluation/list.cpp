#include "systems/evaluation/list.hpp"

#include <bit>
#include <map>

#include "numeric/floating_point_guard.hpp"

namespace rmtcert::detail::systems {
namespace {

/// Shorter lists gain little from groups. Entries of a group share their exponent and 7 of their 52 bits.
constexpr std::size_t shortest_grouped_list = 4096;
constexpr int ignored_bits = 45;

}  // namespace

List::List(Array entries) : exact(std::move(entries)) {
  const FloatingPointGuard guard;
  enclosed.reserve(exact.size());
  for (std::size_t i = 0; i < exact.size(); ++i) {
    enclosed.push_back(exact.is_binary64() ? Interval::point(exact.doubles()[i]) : Interval::of(exact[i]));
  }
  if (enclosed.size() < shortest_grouped_list) return;
  std::map<std::uint64_t, std::pair<Interval, double>> by_leading_bits;
  for (const Interval& entry : enclosed) {
    const auto key = std::bit_cast<std::uint64_t>(entry.lower) >> ignored_bits;
    auto& [range, count] = by_leading_bits.try_emplace(key, entry, 0).first->second;
    range = hull(range, entry);
    ++count;
  }
  for (const auto& entry : by_leading_bits) groups.push_back(entry.second);
}

}  // namespace rmtcert::detail::systems
