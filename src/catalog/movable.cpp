#include "catalog/movable.hpp"

#include <algorithm>

namespace rmtcert::catalog {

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
  return model;
}

}  // namespace rmtcert::catalog
