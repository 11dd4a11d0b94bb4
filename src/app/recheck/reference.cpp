#include "app/recheck/reference.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "io/json.hpp"
#include "io/text.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::app {
namespace {

using Json = io::ExactJson;
using JsonKind = Json::Kind;

/// Results reach further than inputs: a moment of high order, or a density at a tiny point.
constexpr long largest_exponent = 10'000'000;

const Json& member(const Json& object, std::string_view key) {
  const Json* found = object.find(key);
  if (found == nullptr) throw InputError(fmt::format("\"{}\" is missing", key));
  return *found;
}

const std::string& text_of(const Json& value, std::string_view what) {
  if (value.kind != JsonKind::string) throw InputError(fmt::format("{} must be a string", io::excerpt(what)));
  return value.text;
}

long integer_of(const Json& value, std::string_view what) {
  const bool is_integer = value.kind == JsonKind::number && value.text.find_first_of(".eE") == std::string::npos;
  if (!is_integer) throw InputError(fmt::format("\"{}\" must be an integer", what));
  return Rational::parse(value.text).to_long();
}

Status parse_status(const Json& json) {
  const std::string& text = text_of(json, "status");
  for (const Status status : {Status::certified, Status::infinite, Status::undecided}) {
    if (text == to_string(status)) return status;
  }
  if (text == "estimated") throw InputError("a simulation's figures are estimates, and promise nothing to recheck");
  throw InputError(io::excerpt(text) + " is not a status");
}

RecordedNumber parse_number(std::string_view text) {
  if (text == "nan") return {};
  if (text == "inf" || text == "-inf") return {.infinity = text == "inf" ? 1 : -1};
  if (text.find_first_of("/xX") != std::string_view::npos) return {Rational::parse(text)};
  const std::string_view mantissa = text.substr(0, text.find_first_of("eE"));
  const long exponent = mantissa.size() < text.size() ? Rational::parse(text.substr(mantissa.size() + 1)).to_long() : 0;
  if (exponent < -largest_exponent || exponent > largest_exponent) {
    throw InputError(io::excerpt(text) + " has too large an exponent");
  }
  const std::size_t point = mantissa.find('.');
  const long decimals = point == std::string_view::npos ? 0 : static_cast<long>(mantissa.size() - point - 1);
  return {Rational::parse(mantissa), exponent, decimals};
}

RecordedValue parse_value(const Json& json) {
  const auto number = [&](const std::string& key) { return parse_number(text_of(member(json, key), key)); };
  return {parse_status(member(json, "status")), number("value"), number("lower"), number("upper")};
}

/// An object with a status or a value is a result. Bare enclosures and counts are no part of the contract.
RecordedRow parse_row(const Json& json) {
  RecordedRow row;
  for (const Json& cell : json.children) {
    const std::string& key = cell.key;
    if (json.find(key) != &cell) throw InputError(io::excerpt(key) + " is given twice");
    if (key == "status") {
      row.status = parse_status(cell);
    } else if (cell.kind == JsonKind::string) {
      row.texts.emplace(key, cell.text);
    } else if (cell.find("status") != nullptr || cell.find("value") != nullptr) {
      row.values.emplace(key, parse_value(cell));
    }
  }
  return row;
}

/// A list, or a matrix as a list of rows. Doubles were written in hexadecimal, and are kept as doubles.
Array parse_array(const std::vector<Json>& json, const std::string& name) {
  const bool is_matrix = !json.empty() && json.front().kind == JsonKind::array;
  const std::size_t columns = is_matrix ? json.front().children.size() : 1;
  if (json.empty() || columns == 0) throw InputError(io::excerpt(name) + " is empty");
  std::vector<Rational> entries;
  bool is_binary64 = true;
  const auto add = [&](const Json& entry) {
    const std::string& text = text_of(entry, name);
    entries.push_back(Rational::parse(text));
    const double nearest = is_binary64 && text.find('x') != std::string::npos ? entries.back().to_double() : NAN;
    is_binary64 = std::isfinite(nearest) && Rational::from_double(nearest) == entries.back();
  };
  for (const Json& element : json) {
    detail::check_interrupt();
    if (!is_matrix) {
      add(element);
    } else if (element.kind == JsonKind::array && element.children.size() == columns) {
      std::ranges::for_each(element.children, add);
    } else {
      throw InputError(fmt::format("the rows of {} differ in length", io::excerpt(name)));
    }
  }
  if (!is_binary64) return {std::move(entries), columns};
  std::vector<double> doubles(entries.size());
  std::transform(entries.begin(), entries.end(), doubles.begin(), [](const Rational& x) { return x.to_double(); });
  return {std::move(doubles), columns};
}

Accuracy parse_accuracy(const Json& json) {
  const Json* rounded = json.find("double");
  if (rounded != nullptr && rounded->kind != JsonKind::boolean) throw InputError("\"double\" must be true or false");
  const Accuracy accuracy = rounded != nullptr && rounded->text == "true"
                                ? Accuracy::binary64()
                                : Accuracy::digits(integer_of(member(json, "digits"), "digits"));
  const Json* cap = json.find("max_bits");
  return cap != nullptr ? accuracy.with_max_bits(integer_of(*cap, "max_bits")) : accuracy;
}

Reference parse_document(std::string_view text) {
  Reference reference;
  const Json json = Json::parse(text, [&](const std::string& key, const Json& element) {
    if (key != "rows" || element.kind != JsonKind::object) return false;
    try {
      reference.rows.push_back(parse_row(element));
    } catch (const InputError& error) {
      throw InputError(fmt::format("row {}: {}", reference.rows.size() + 1, error.what()));
    }
    return true;
  });
  if (json.find("schema") == nullptr) throw InputError("it is not the JSON output of rmtcert");
  if (const std::string& schema = text_of(member(json, "schema"), "schema"); schema != "rmtcert/1") {
    throw InputError(fmt::format("its schema is {}, and this version reads rmtcert/1", io::excerpt(schema)));
  }
  reference.model = text_of(member(json, "model"), "model");
  if (const Json* quantity = json.find("quantity")) reference.quantity = text_of(*quantity, "quantity");
  reference.accuracy = parse_accuracy(json);
  const Json& parameters = member(json, "parameters");
  if (parameters.kind != JsonKind::object) throw InputError("\"parameters\" must be an object");
  for (const Json& value : parameters.children) {
    if (value.kind == JsonKind::array) {
      reference.parameters.emplace_back(value.key, parse_array(value.children, value.key));
    } else {
      reference.parameters.emplace_back(value.key, text_of(value, value.key));
    }
  }
  const Json& unread = member(json, "rows");
  if (unread.kind != JsonKind::array || !unread.children.empty())
    throw InputError("\"rows\" must be a list of objects");
  return reference;
}

}  // namespace

Reference parse_reference(std::string_view text, const std::string& source) {
  try {
    Reference reference = parse_document(text);
    reference.source = source;
    return reference;
  } catch (const InputError& error) {
    throw InputError(source + ": " + error.what());
  }
}

}  // namespace rmtcert::app
