#include "catalog/arguments.hpp"

#include <algorithm>
#include <cmath>

#include "io/read.hpp"
#include "numeric/decimal.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::catalog {
namespace {

/// Runs `read`, and names the option in any error.
template <class Read>
auto for_option(const std::string& name, Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError("--" + name + ": " + error.what());
  }
}

Rational nearest_binary64(const Rational& x) {
  const double rounded = x.to_double();
  if (std::isinf(rounded)) throw InputError(detail::to_significant(x, 6) + " is beyond the range of binary64");
  return Rational::from_double(rounded);
}

Rational as_number(const Arguments::Argument& argument) {
  if (const auto* text = std::get_if<std::string>(&argument)) return Rational::parse(*text);
  if (std::get<Array>(argument).size() != 1) throw InputError("one number is expected");
  return std::get<Array>(argument)[0];
}

io::List as_list(const Arguments::Argument& argument) {
  if (const auto* text = std::get_if<std::string>(&argument)) return io::parse_list(*text);
  const auto& entries = std::get<Array>(argument);
  if (entries.empty()) throw InputError("the list is empty");
  if (entries.rows() > 1 && entries.columns() > 1) throw InputError("a list is expected, not a matrix");
  return io::List::of(entries);
}

std::string joined(const std::vector<std::string>& names, const std::string& last_word) {
  std::string text;
  for (const std::string& name : names) {
    text += (text.empty() ? "--" : &name == &names.back() ? " " + last_word + " --" : ", --") + name;
  }
  return text;
}

}  // namespace

void Arguments::set(const std::string& name, Argument argument) { given_[name] = std::move(argument); }

void Arguments::declare(const std::string& name) { declared_.insert(name); }

bool Arguments::has(const std::string& name) const { return given_.contains(name) || declared_.contains(name); }

std::string Arguments::one_of(std::initializer_list<std::string> names) const {
  std::vector<std::string> found;
  std::copy_if(names.begin(), names.end(), std::back_inserter(found), [&](const auto& name) { return has(name); });
  if (found.empty()) throw InputError(joined(names, "or") + " is required");
  if (found.size() > 1) throw InputError(joined(found, "and") + " cannot be used together");
  return found.front();
}

const Arguments::Argument& Arguments::take(const std::string& name) {
  const auto found = given_.find(name);
  if (found == given_.end()) throw InputError("--" + name + " is required");
  read_.insert(name);
  return found->second;
}

void Arguments::record(const std::string& name, Argument understood) {
  const auto earlier =
      std::find_if(parameters_.begin(), parameters_.end(), [&](const auto& p) { return p.first == name; });
  if (earlier == parameters_.end()) {
    parameters_.emplace_back(name, std::move(understood));
  } else {
    earlier->second = std::move(understood);
  }
}

bool Arguments::flag(const std::string& name) {
  if (!has(name)) return false;
  const std::string value = text(name);
  if (value != "true" && value != "false") throw InputError("--" + name + " takes no value");
  return value == "true";
}

std::string Arguments::text(const std::string& name) {
  const auto* value = std::get_if<std::string>(&take(name));
  if (value == nullptr) throw InputError("--" + name + ": text is expected");
  record(name, *value);
  return *value;
}

Rational Arguments::number(const std::string& name) {
  const Argument& argument = take(name);
  Rational value = for_option(
      name, [&] { return accuracy_.is_binary64() ? nearest_binary64(as_number(argument)) : as_number(argument); });
  record(name, value.to_string());
  return value;
}

Rational Arguments::number(const std::string& name, const Rational& fallback) {
  if (has(name)) return number(name);
  record(name, fallback.to_string());
  return fallback;
}

long Arguments::integer(const std::string& name, long least, long most) {
  const Argument& argument = take(name);
  const Rational value = for_option(name, [&] { return as_number(argument); });
  if (!value.is_integer() || value < least || value > most) {
    throw InputError("--" + name + " must be an integer from " + std::to_string(least) + " to " + std::to_string(most) +
                     ", not " + detail::abbreviated(value.to_string()));
  }
  record(name, std::to_string(value.to_long()));
  return value.to_long();
}

long Arguments::integer(const std::string& name, long least, long most, long fallback) {
  if (has(name)) return integer(name, least, most);
  record(name, std::to_string(fallback));
  return fallback;
}

Array Arguments::keep(const std::string& name, const std::function<Array(const Argument&)>& read) {
  const Argument& argument = take(name);
  Array entries =
      for_option(name, [&] { return accuracy_.is_binary64() ? read(argument).rounded_to_binary64() : read(argument); });
  given_[name] = entries;  // standard input cannot be read twice
  record(name, entries);
  return entries;
}

Array Arguments::list(const std::string& name) {
  return keep(name, [](const Argument& argument) { return as_list(argument).to_array(); });
}

Array Arguments::matrix(const std::string& name) {
  return keep(name, [](const Argument& argument) {
    const auto* path = std::get_if<std::string>(&argument);
    return path != nullptr ? io::read_matrix(*path) : std::get<Array>(argument);
  });
}

io::List Arguments::points(const std::string& name) {
  const Argument& argument = take(name);
  io::List list = for_option(name, [&] { return as_list(argument); });
  if (!list.stored.empty()) given_[name] = list.stored;
  if (!accuracy_.is_binary64()) return list;
  if (!list.stored.empty()) return for_option(name, [&] { return io::List::of(list.stored.rounded_to_binary64()); });
  list.at = [name, exact = list.at](std::size_t i) {
    return for_option(name, [&] { return nearest_binary64(exact(i)); });
  };
  return list;
}

void Arguments::require_all_read() const {
  for (const auto& [name, argument] : given_) {
    if (!read_.contains(name)) throw InputError("--" + name + " does not go with the other options given");
  }
}

}  // namespace rmtcert::catalog
