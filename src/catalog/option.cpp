#include "catalog/option.hpp"

#include <algorithm>

namespace rmtcert::catalog {
namespace {

/// With two dashes before it, a message reads as what was typed.
constexpr std::string_view assignment_prefix = "set ";

}  // namespace

Options operator+(Options first, const Options& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string assigned(std::string_view name) { return std::string(assignment_prefix).append(name); }

std::string assigned_name(std::string_view option) {
  return std::string(option.starts_with(assignment_prefix) ? option.substr(assignment_prefix.size()) : "");
}

std::string column_name(std::string_view option) {
  std::string name = option.starts_with(assignment_prefix) ? assigned_name(option) : std::string(option);
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
}

}  // namespace rmtcert::catalog
