#include "catalog/catalog.hpp"

#include "catalog/network.hpp"
#include "numeric/decimal.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::catalog {
namespace {

template <class T>
std::vector<T> joined(std::vector<T> first, const std::vector<T>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace

Options operator+(Options first, const Options& second) { return joined(std::move(first), second); }

const std::vector<LawFamily>& law_families() {
  static const std::vector<LawFamily> families = joined(random_feature_families(), covariance_families());
  return families;
}

const std::vector<Entry>& entries() {
  static const std::vector<Entry> all = [] {
    std::vector<Entry> laws;
    for (const LawFamily& family : law_families()) laws = joined(std::move(laws), law_entries(family));
    return joined(joined(laws, ridge_entries()), activation_entries());
  }();
  return all;
}

const Entry& find_entry(std::string_view model, std::string_view quantity) {
  for (const Entry& entry : entries()) {
    if (entry.usage.model == model && (entry.usage.quantity == quantity || entry.usage.quantity.empty())) return entry;
  }
  if (model == linearize_entry().usage.model) return linearize_entry();  // its table is not one of `entries`
  throw InputError("there is no command '" + detail::abbreviated(std::string(model) + " " + std::string(quantity)) +
                   "'");
}

}  // namespace rmtcert::catalog
