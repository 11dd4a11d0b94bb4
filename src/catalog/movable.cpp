#include "catalog/movable.hpp"

#include <algorithm>
#include <set>

namespace rmtcert::catalog {
namespace {

/// ModelParameters::factors, where these options move. Two cover an eigenvalue times a variance, and phi = n0 / m.
int factors_of(const std::vector<std::string>& names, const Arguments& given) {
  // These make a number of the model a sum, an integral, or one that a change of order replaces by another.
  if (given.has("teacher-covariance") || given.has("network") || given.has("rank")) return 0;
  static const std::set<std::string> plain{"eigenvalues",
                                           "variance",
                                           "n",
                                           "ratio",
                                           "imag",
                                           "phi",
                                           "psi",
                                           "n0",
                                           "n1",
                                           "m",
                                           "eta",
                                           "zeta",
                                           "theta",
                                           "target-power",
                                           "noise-variance",
                                           "cross-covariance",
                                           "label-variance"};
  static const std::set<std::string> scales{"sigma-w", "sigma-x", "variance-w", "variance-x"};
  int factors = 2;
  for (const std::string& name : names) {
    if (plain.contains(name)) continue;
    if (!scales.contains(name) || given.has("activation")) return 0;
    factors = 4;  // eta is (sigma_w sigma_x)^2
  }
  return factors;
}

}  // namespace

ModelParameters movable_parameters(const Entry& entry, Arguments unread, Arguments read, const Settings& setting) {
  constexpr std::size_t longest_list = 1000;
  const std::vector<io::Parameter> understood = read.parameters();
  const Options options = entry.usage.all_options(read);
  std::vector<std::string> names;
  ModelParameters model;
  for (const auto& [name, value] : understood) {
    if (!unread.has(name)) continue;
    unread.set(name, value);  // so that no file is read again
    const auto option = std::ranges::find(options, name, &Option::name);
    if (option == options.end() || (option->type != Type::number && option->type != Type::list)) continue;
    if (name == "multiplicities") continue;  // a list of counts
    try {
      const auto* text = std::get_if<std::string>(&value);
      Array entries = text != nullptr ? Array{Rational::parse(*text)} : std::get<Array>(value);
      if (entries.size() > longest_list) continue;
      model.values.push_back(std::move(entries));
      names.push_back(name);
    } catch (const InputError&) {  // a word such as inf, which has no neighbours
    }
  }
  model.make = [entry, unread, names, setting](std::span<const Array> values) {
    Arguments moved = unread;
    for (std::size_t i = 0; i < names.size(); ++i) moved.set(names[i], values[i]);
    return swept_quantity(entry, moved, setting);
  };
  names.insert(names.end(), setting.options.begin(), setting.options.end());
  model.factors = factors_of(names, unread);
  return model;
}

}  // namespace rmtcert::catalog
