// The settings of a sweep, and their notes.
#include <fmt/core.h>

#include <algorithm>

#include "catalog/sweep.hpp"
#include "io/text.hpp"
#include "numeric/decimal.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::catalog {

Settings Settings::given(const Usage& usage, Arguments& arguments) {
  constexpr std::size_t max_settings = 1'000'000;  // each is made and checked before the first row is written
  const Options options = usage.all_options(arguments);
  Settings settings;
  std::vector<io::List> axes;
  std::size_t count = 1;
  for (const std::string& name : arguments.names()) {
    const auto option = std::ranges::find(options, name, &Option::name);
    if (option == options.end() || !option->can_be_swept() || !arguments.is_list(name)) continue;
    if (const auto* text = std::get_if<std::string>(&arguments.take(name)); text != nullptr && text->ends_with(",inf"))
      throw InputError(fmt::format("--{}: a sweep takes finite values only", name));
    const io::List axis = arguments.points(name, option->type);
    if (axis.size == 1) {
      arguments.set(name, Array{axis.at(0)});
      continue;
    }
    if (axis.size > max_settings / count)
      throw InputError(fmt::format("a sweep has at most {} settings", max_settings));
    count *= axis.size;
    settings.options.push_back(name);
    axes.push_back(axis);
  }
  settings.values.resize(count * axes.size());
  for (std::size_t index = 0; index < count; ++index) {
    for (std::size_t k = axes.size(), rest = index; k-- > 0; rest /= axes[k].size) {
      settings.values[index * axes.size() + k] = axes[k].at(rest % axes[k].size);
    }
  }
  return settings;
}

std::vector<std::string> Settings::columns() const {
  std::vector<std::string> names;
  for (const std::string& option : options) names.push_back(column_name(option));
  return names;
}

std::string Settings::describe(std::span<const Rational> setting) const {
  std::vector<std::string> parts = columns();
  for (std::size_t k = 0; k < parts.size(); ++k) parts[k] += " = " + detail::abbreviated(setting[k].to_string());
  return io::join(parts, ", ");
}

Arguments Settings::apply(Arguments arguments, std::span<const Rational> setting,
                          const std::function<void(Arguments&)>& read) const {
  for (std::size_t k = 0; k < options.size(); ++k) arguments.set(options[k], Array{setting[k]});
  try {
    read(arguments);
  } catch (const InputError& error) {
    if (options.empty()) throw;
    throw InputError(fmt::format("at {}: {}", describe(setting), error.what()));
  }
  for (const std::string& option : options) arguments.forget(option);
  return arguments;
}

void SweepNotes::add(const std::string& setting, const std::vector<std::string>& notes) {
  constexpr std::size_t most_notes = 60;  // a note that holds a figure may differ at every setting
  ++settings_;
  for (auto text = notes.begin(); text != notes.end(); ++text) {
    if (std::find(notes.begin(), text, *text) != text) continue;
    if (const auto known = std::ranges::find(notes_, *text, &Note::text); known != notes_.end()) {
      ++known->settings;
    } else if (settings_ == 1 || notes_.size() < most_notes) {
      notes_.push_back({*text, setting, 1});
    } else {
      has_dropped_ = true;
    }
  }
}

std::vector<std::string> SweepNotes::all() const {
  std::vector<std::string> lines;
  for (const auto& [text, first_setting, settings] : notes_) {
    const std::string others =
        settings == 1 ? "" : fmt::format(", and {} later setting{}", settings - 1, settings == 2 ? "" : "s");
    lines.push_back(settings == settings_ ? text : fmt::format("At {}{}: {}", first_setting, others, text));
  }
  if (has_dropped_) lines.emplace_back("Later settings have notes of their own; run one alone to see them.");
  return lines;
}

}  // namespace rmtcert::catalog
