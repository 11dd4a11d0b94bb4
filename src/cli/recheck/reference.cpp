#include "cli/recheck/reference.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "io/text.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::cli {
namespace {

using Json = nlohmann::json;

constexpr int deepest = 16;
/// Results reach further than inputs: a moment of high order, or a density at a tiny point.
constexpr long largest_exponent = 10'000'000;

const Json& member(const Json& object, std::string_view key) {
  const auto found = object.find(key);
  if (found == object.end()) throw InputError(fmt::format("\"{}\" is missing", key));
  return *found;
}

const std::string& text_of(const Json& value, std::string_view what) {
  if (!value.is_string()) throw InputError(fmt::format("{} must be a string", io::excerpt(what)));
  return value.get_ref<const std::string&>();
}

long integer_of(const Json& value, std::string_view what) {
  if (!value.is_number_integer()) throw InputError(fmt::format("\"{}\" must be an integer", what));
  return value.get<long>();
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
  for (const auto& [key, cell] : json.items()) {
    if (key == "status") {
      row.status = parse_status(cell);
    } else if (cell.is_string()) {
      row.texts.emplace(key, cell.get<std::string>());
    } else if (cell.is_object() && (cell.contains("status") || cell.contains("value"))) {
      row.values.emplace(key, parse_value(cell));
    }
  }
  return row;
}

/// A list, or a matrix as a list of rows. Doubles were written in hexadecimal, and are kept as doubles.
Array parse_array(const Json& json, const std::string& name) {
  const bool is_matrix = !json.empty() && json.front().is_array();
  const std::size_t columns = is_matrix ? json.front().size() : 1;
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
    } else if (element.is_array() && element.size() == columns) {
      std::for_each(element.begin(), element.end(), add);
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
  const Json& rounded = json.contains("double") ? member(json, "double") : Json(false);
  if (!rounded.is_boolean()) throw InputError("\"double\" must be true or false");
  const Accuracy accuracy =
      rounded.get<bool>() ? Accuracy::binary64() : Accuracy::digits(integer_of(member(json, "digits"), "digits"));
  return json.contains("max_bits") ? accuracy.with_max_bits(integer_of(member(json, "max_bits"), "max_bits"))
                                   : accuracy;
}

/// The document without its rows, which go to `rows` as they are read.
Json parse_document(std::string_view text, std::vector<RecordedRow>& rows) {
  std::string top_key;
  const auto on_event = [&](int depth, Json::parse_event_t event, Json& parsed) {
    if (depth > deepest) throw InputError("it is nested too deeply");
    if (depth == 1 && event == Json::parse_event_t::key) top_key = parsed.get<std::string>();
    if (depth != 2 || event != Json::parse_event_t::object_end) return true;
    // Only parameters and rows are used. Kept objects would also cost the parser quadratic time.
    if (top_key != "rows") return top_key == "parameters";
    detail::check_interrupt();
    try {
      rows.push_back(parse_row(parsed));
    } catch (const InputError& error) {
      throw InputError(fmt::format("row {}: {}", rows.size() + 1, error.what()));
    }
    return false;
  };
  try {
    return Json::parse(text, on_event);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    constexpr std::size_t longest = 200;
    throw InputError("it is not JSON: " + io::printable(message.substr(message.find(']') + 2, longest)));
  }
}

Reference parse(std::string_view text) {
  Reference reference;
  const Json json = parse_document(text, reference.rows);
  if (!json.is_object() || !json.contains("schema")) throw InputError("it is not the JSON output of rmtcert");
  if (const std::string& schema = text_of(member(json, "schema"), "schema"); schema != "rmtcert/1") {
    throw InputError(fmt::format("its schema is {}, and this version reads rmtcert/1", io::excerpt(schema)));
  }
  reference.model = text_of(member(json, "model"), "model");
  if (json.contains("quantity")) reference.quantity = text_of(member(json, "quantity"), "quantity");
  reference.accuracy = parse_accuracy(json);
  const Json& parameters = member(json, "parameters");
  if (!parameters.is_object()) throw InputError("\"parameters\" must be an object");
  for (const auto& [name, value] : parameters.items()) {
    if (value.is_array()) {
      reference.parameters.emplace_back(name, parse_array(value, name));
    } else {
      reference.parameters.emplace_back(name, text_of(value, name));
    }
  }
  const Json& unread = member(json, "rows");
  if (!unread.is_array() || !unread.empty()) throw InputError("\"rows\" must be a list of objects");
  if (reference.rows.empty()) throw InputError("there are no rows to recheck");
  return reference;
}

}  // namespace

Reference parse_reference(std::string_view text, const std::string& source) {
  try {
    Reference reference = parse(text);
    reference.source = source;
    return reference;
  } catch (const InputError& error) {
    throw InputError(source + ": " + error.what());
  }
}

}  // namespace rmtcert::cli
