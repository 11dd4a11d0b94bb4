// JSON, schema rmtcert/1 (docs/reference/output.md): the whole record, a row on each line.
#include <algorithm>
#include <ostream>
#include <utility>

#include "io/formats.hpp"
#include "io/text.hpp"
#include "numeric/decimal.hpp"
#include "rmtcert/numeric/version.hpp"

namespace rmtcert::io {
namespace {

/// An object on one line.
class Object {
 public:
  Object& add_json(std::string_view key, std::string_view json) {
    text_.append(text_.size() > 1 ? ", " : "").append(json_string(key)).append(": ").append(json);
    return *this;
  }
  Object& add(std::string_view key, std::string_view text) { return add_json(key, json_string(text)); }
  Object& add_unless_empty(std::string_view key, std::string_view text) {
    return text.empty() ? *this : add(key, text);
  }
  [[nodiscard]] std::string close() { return std::move(text_ += '}'); }

 private:
  std::string text_ = "{";
};

std::string value_json(const Value& value) {
  const Decimal decimal = value.decimal();
  Object object;
  object.add("status", to_string(value.status())).add("value", decimal.value);
  object.add("lower", decimal.lower).add("upper", decimal.upper);
  return object.add_unless_empty("reason", with_options(value.reason()))
      .add_unless_empty("note", with_options(value.note()))
      .close();
}

std::string ball_json(const Ball& ball, int digits) {
  const Bounds bounds = outward_bounds(ball, digits);
  return Object().add("lower", bounds.lower).add("upper", bounds.upper).close();
}

std::string estimate_json(Estimate estimate) {
  return Object().add("status", "estimated").add("value", detail::to_shortest(estimate.value)).close();
}

std::string cell_json(const Cell& cell, int digits) {
  return std::visit(Overloaded{[](std::monostate) { return std::string("null"); },
                               [](const Rational& input) { return json_string(input.to_string()); },
                               [](const Value& value) { return value_json(value); },
                               [&](const Ball& ball) { return ball_json(ball, digits); },
                               [](Estimate estimate) { return estimate_json(estimate); },
                               [](long count) { return std::to_string(count); },
                               [](const std::string& text) { return json_string(text); }},
                    cell);
}

/// Absent cells are left out. The status stands before the first result.
std::string row_json(const std::vector<std::string>& columns, const Row& row, int digits) {
  const Value* worst = worst_value(row);
  Object object;
  for (std::size_t column = 0; column < row.size(); ++column) {
    const Cell& cell = row[column];
    if (worst != nullptr && std::holds_alternative<Value>(cell)) {
      object.add("status", to_string(worst->status())).add_unless_empty("reason", with_options(worst->reason()));
      worst = nullptr;
    }
    if (!std::holds_alternative<std::monostate>(cell)) object.add_json(columns.at(column), cell_json(cell, digits));
  }
  return object.close();
}

void write_entries(const Array& array, std::size_t first, std::size_t count, std::ostream& out) {
  out << '[';
  for (std::size_t index = first; index < first + count; ++index) {
    out << (index > first ? ", \"" : "\"");
    out << (array.is_binary64() ? hex_text(array.doubles()[index]) : array[index].to_string()) << '"';
  }
  out << ']';
}

void write_array(const Array& array, std::ostream& out) {
  if (array.columns() == 1) return write_entries(array, 0, array.size(), out);
  out << '[';
  for (std::size_t row = 0; row < array.rows(); ++row) {
    out << (row > 0 ? ",\n      " : "\n      ");
    write_entries(array, row * array.columns(), array.columns(), out);
  }
  out << "\n    ]";
}

void write_parameters(const std::vector<Parameter>& parameters, std::ostream& out) {
  const Overloaded write{[&](const std::string& text) { out << json_string(text); },
                         [&](const Array& array) { write_array(array, out); }};
  out << '{';
  for (const Parameter& parameter : parameters) {
    out << (&parameter == parameters.data() ? "\n    " : ",\n    ") << json_string(parameter.first) << ": ";
    std::visit(write, parameter.second);
  }
  out << (parameters.empty() ? "}" : "\n  }");
}

/// A list with each element on its own line.
std::string list_json(const std::vector<std::string>& elements) {
  return elements.empty() ? "[]" : "[\n    " + join(elements, ",\n    ") + "\n  ]";
}

std::string meanings_json(const Heading& heading) {
  std::vector<std::string> members;
  for (const auto& [name, meaning] : heading.meanings)
    members.push_back(json_string(name) + ": " + json_string(meaning));
  return "{\n    " + join(members, ",\n    ") + "\n  }";
}

std::string section_json(const Section& section, int digits) {
  const auto rows = format_rows(section.rows, [&](const Row& row) { return row_json(section.columns, row, digits); });
  if (section.is_list) return list_json(rows);
  return rows.empty() ? "null" : rows.front();
}

class JsonWriter : public TableWriter {
 public:
  JsonWriter(Heading heading, std::ostream& out) : heading_(std::move(heading)), out_(out) {}

  std::function<void()> prepare(std::span<const Row> rows) override {
    const auto format = [&](const Row& row) {
      return row_json(heading_.columns, row, heading_.accuracy.digit_count());
    };
    return [this, lines = format_rows(rows, format)] {
      for (const std::string& line : lines) {
        if (!has_rows_) start();
        out_ << (std::exchange(has_rows_, true) ? ",\n    " : "\n    ") << line;
      }
      out_.flush();
    };
  }

  void finish(std::span<const Section> sections) override {
    if (!has_rows_) start();
    out_ << (has_rows_ ? "\n  ]" : "]");
    for (const Section& section : sections) key(section.name) << section_json(section, heading_.accuracy.digit_count());
    out_ << "\n}\n" << std::flush;
  }

 private:
  std::ostream& key(std::string_view name) { return out_ << ",\n  " << json_string(name) << ": "; }

  void start() {
    const Accuracy& accuracy = heading_.accuracy;
    out_ << "{\n  \"schema\": \"rmtcert/1\"";
    key("version") << json_string(version());
    key("model") << json_string(heading_.model);
    key("quantity") << json_string(heading_.quantity);
    write_parameters(heading_.parameters, key("parameters"));
    key("digits") << std::to_string(accuracy.digit_count());
    if (accuracy.is_binary64()) key("double") << "true";
    if (const auto bits = accuracy.max_bits()) key("max_bits") << std::to_string(*bits);
    std::vector<std::string> notes;
    for (const std::string& note : heading_.notes) notes.push_back(json_string(note));
    key("notes") << list_json(notes);
    if (!heading_.meanings.empty()) key("meanings") << meanings_json(heading_);
    key("rows") << '[';
  }

  Heading heading_;
  std::ostream& out_;
  bool has_rows_ = false;
};

}  // namespace

std::unique_ptr<TableWriter> make_json_writer(Heading heading, std::ostream& out) {
  return std::make_unique<JsonWriter>(std::move(heading), out);
}

}  // namespace rmtcert::io
