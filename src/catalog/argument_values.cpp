// Reads an option as a number, a list, a matrix or a text.
#include <cmath>

#include "catalog/arguments.hpp"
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

/// Text that reads as numbers is never taken for a path.
bool names_file(const std::string& text) {
  try {
    (void)io::parse_inline_list(text);
    return false;
  } catch (const InputError&) {
    return io::source_exists(text);
  }
}

}  // namespace

bool Arguments::is_list(const std::string& name) const {
  if (!given_.contains(name)) return false;
  const auto* text = std::get_if<std::string>(given_.at(name).get());
  if (text == nullptr) return std::get<Array>(*given_.at(name)).size() > 1;
  return text->find_first_of(",:") != std::string::npos || names_file(*text);
}

bool Arguments::flag(const std::string& name) {
  if (!has(name)) return false;
  const std::string value = text(name);
  if (value != "true" && value != "false") throw InputError("--" + name + " takes no value");
  return value == "true";
}

std::string Arguments::take_text(const std::string& name) {
  if (!has(name)) return {};
  const auto* value = std::get_if<std::string>(&take(name));
  if (value == nullptr) throw InputError("--" + name + ": text is expected");
  return *value;
}

std::string Arguments::text(const std::string& name) {
  record(name, take(name));
  return take_text(name);
}

Rational Arguments::number(const std::string& name) {
  const Argument& argument = take(name);
  Rational value =
      for_option(name, [&] { return rounds_numbers_ ? nearest_binary64(as_number(argument)) : as_number(argument); });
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

/// Shared, since standard input cannot be read twice.
io::List Arguments::parse_list(const std::string& name) {
  return shared("list " + name, [&](Arguments& own) {
    const Argument& argument = own.take(name);
    const auto* text = std::get_if<std::string>(&argument);
    if (text != nullptr && names_file(*text)) own.will_read(*text);
    return for_option(name, [&] {
      if (text != nullptr) {
        io::List list = io::parse_list(*text);
        own.add_notes(list.notes);
        return list;
      }
      const auto& entries = std::get<Array>(argument);
      if (entries.empty()) throw InputError("the list is empty");
      if (entries.rows() > 1 && entries.columns() > 1) throw InputError("a list is expected, not a matrix");
      return io::List::of(entries);
    });
  });
}

Array Arguments::recorded(const std::string& name, const Array& entries) {
  Array used = rounds_numbers_ ? for_option(name, [&] { return entries.rounded_to_binary64(); }) : entries;
  record(name, used);
  return used;
}

Array Arguments::list(const std::string& name) {
  return shared("array " + name, [&](Arguments& own) {
    const io::List list = own.parse_list(name);
    return own.recorded(name, for_option(name, [&] { return list.to_array(); }));
  });
}

Array Arguments::matrix(const std::string& name, const std::string& apart) {
  return shared("matrix " + name, [&](Arguments& own) {
    const auto* path = std::get_if<std::string>(&own.take(name));
    if (path == nullptr) return own.recorded(name, std::get<Array>(own.take(name)));
    own.will_read(*path);
    const auto* other = own.has(apart) ? std::get_if<std::string>(own.given_.at(apart).get()) : nullptr;
    return own.recorded(name, for_option(name, [&] {
                          return io::read_features(*path, other != nullptr ? *other : "", &own.reading_.notes);
                        }));
  });
}

Arguments::Source Arguments::source(const std::string& name) {
  return shared("source " + name, [&](Arguments& own) {
    const std::string given = own.text(name);
    // Every program and network has one of these characters, so a word without any is a path even if it is missing.
    if (!io::source_exists(given) && given.find_first_of("={(\n") != std::string::npos) return Source{given};
    own.will_read(given);
    Source file{io::read_text(given), given};
    own.record(name, file.text);
    return file;
  });
}

io::List Arguments::points(const std::string& name, Type type) {
  io::List list = parse_list(name);
  if (!rounds_numbers_ || type == Type::integer) return list;
  if (!list.stored.empty()) return for_option(name, [&] { return io::List::of(list.stored.rounded_to_binary64()); });
  list.is_binary64 = true;
  list.at = [name, exact = list.at, nearest = list.nearest](std::size_t i) {
    if (nearest) return Rational::from_double(nearest(i));
    return for_option(name, [&] { return nearest_binary64(exact(i)); });
  };
  return list;
}

}  // namespace rmtcert::catalog
