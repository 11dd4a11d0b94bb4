#include "catalog/network.hpp"

#include <algorithm>
#include <filesystem>

#include "io/json.hpp"
#include "io/read.hpp"
#include "io/text.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::catalog {
namespace {

using io::ExactJson;
using Kind = ExactJson::Kind;

constexpr std::size_t max_layers = 200;
/// The options under which a network's matrices are recorded begin so.
constexpr std::string_view option_prefix = "network-";

/// Runs `read`, and puts `place` before the message of its InputError.
template <class Read>
auto at(const std::string& place, Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError(place + ": " + error.what());
  }
}

void require_keys(const ExactJson& object, const std::vector<std::string_view>& allowed) {
  std::string names;
  for (const std::string_view name : allowed) names += (names.empty() ? "" : ", ") + std::string(name);
  if (object.kind != Kind::object) throw InputError("expected an object, with keys from " + names);
  for (const ExactJson& member : object.children) {
    const std::string key = io::json_string(member.key.substr(0, 40));
    if (std::find(allowed.begin(), allowed.end(), member.key) == allowed.end()) {
      throw InputError("the key " + key + " is not one of " + names);
    }
    if (object.find(member.key) != &member) throw InputError("the key " + key + " is given twice");
  }
}

Rational read_number(const ExactJson& value) {
  if (value.kind != Kind::number && value.kind != Kind::string) throw InputError("expected a number");
  return Rational::parse(value.text);
}

Array read_rows(const ExactJson& rows) {
  const auto is_row = [](const ExactJson& row) { return row.kind == Kind::array && !row.children.empty(); };
  if (!is_row(rows) || !std::all_of(rows.children.begin(), rows.children.end(), is_row)) {
    throw InputError("expected the path of a matrix, or a list of its rows");
  }
  const std::size_t columns = rows.children.front().children.size();
  std::vector<Rational> entries;
  for (const ExactJson& row : rows.children) {
    at("row " + std::to_string(entries.size() / columns + 1), [&] {
      if (row.children.size() != columns) throw InputError("its length differs from the first row's");
      for (const ExactJson& entry : row.children) entries.push_back(read_number(entry));
    });
  }
  return {std::move(entries), columns};
}

/// The members of one object of the outline.
struct Outline {
  std::string members;

  void add(const std::string& key, const std::string& json) {
    members += (members.empty() ? "\"" : ", \"") + key + "\": " + json;
  }
  [[nodiscard]] std::string text() const { return "{" + members + "}"; }
};

class Reader {
 public:
  Reader(const MatrixLoader& load, const Accuracy& accuracy) : load_(load), accuracy_(accuracy) {}

  ParsedNetwork read(const ExactJson& file) {
    require_keys(file, {"student", "teacher", "input_covariance", "per_neuron"});
    if (file.find("student") == nullptr) throw InputError("the key \"student\" is missing");
    Outline outline;
    Network network = {layers(file, "student", outline), layers(file, "teacher", outline),
                       matrix(file, "input_covariance", "", outline), flag(file, "per_neuron", outline)};
    return {std::move(network), outline.text(), std::move(matrices_)};
  }

 private:
  static bool flag(const ExactJson& object, const std::string& key, Outline& outline) {
    const ExactJson* value = object.find(key);
    if (value == nullptr) return false;
    if (value->kind != Kind::boolean) throw InputError(key + ": expected true or false");
    outline.add(key, value->text);
    return value->text == "true";
  }

  std::optional<Array> matrix(const ExactJson& object, const std::string& key, const std::string& owner,
                              Outline& outline) {
    const ExactJson* value = object.find(key);
    if (value == nullptr) return std::nullopt;
    const Array result = at(key, [&] {
      const Array given = value->kind == Kind::string ? load_(value->text) : read_rows(*value);
      return accuracy_.is_binary64() ? given.rounded_to_binary64() : given;
    });
    std::string name = std::string(option_prefix) + owner + key;
    std::replace(name.begin(), name.end(), '_', '-');
    outline.add(key, io::json_string(name));
    matrices_.emplace_back(name, result);
    return result;
  }

  [[nodiscard]] Activation activation(const ExactJson& layer) const {
    const ExactJson* name = layer.find("activation");
    if (name == nullptr || name->kind != Kind::string) throw InputError("\"activation\" must be given, as text");
    const ExactJson* slope = layer.find("slope");
    if (slope == nullptr) return Activation(name->text);
    if (name->text != "leaky_relu") throw InputError("\"slope\" goes with the bare name leaky_relu");
    const Array value = {at("slope", [&] { return read_number(*slope); })};
    return Activation::leaky_relu((accuracy_.is_binary64() ? value.rounded_to_binary64() : value)[0]);
  }

  Layer layer(const ExactJson& object, const std::string& owner, Outline& outline) {
    require_keys(object,
                 {"weights", "activation", "slope", "row_covariance", "cross_row_covariance", "independent_rows"});
    const std::optional<Array> weights = matrix(object, "weights", owner, outline);
    if (!weights) throw InputError("the key \"weights\" is missing");
    const Activation f = activation(object);
    outline.add("activation", io::json_string(f.text()));
    return {*weights, f, matrix(object, "row_covariance", owner, outline),
            matrix(object, "cross_row_covariance", owner, outline), flag(object, "independent_rows", outline)};
  }

  std::vector<Layer> layers(const ExactJson& file, const std::string& key, Outline& outline) {
    const ExactJson* list = file.find(key);
    if (list == nullptr) return {};
    if (list->kind != Kind::array || list->children.size() > max_layers) {
      throw InputError(key + ": expected a list of at most " + std::to_string(max_layers) + " layers");
    }
    std::vector<Layer> result;
    std::string items;
    for (const ExactJson& object : list->children) {
      const std::string number = std::to_string(result.size() + 1);
      Outline item;
      result.push_back(at(key + " layer " + number, [&] { return layer(object, key + "-" + number + "-", item); }));
      items += (items.empty() ? "" : ", ") + item.text();
    }
    outline.add(key, "[" + items + "]");
    return result;
  }

  const MatrixLoader& load_;
  const Accuracy& accuracy_;
  std::vector<std::pair<std::string, Array>> matrices_;
};

Linearization parse_linearization(Arguments& arguments) {
  const auto [text, file] = arguments.source("network");
  const std::filesystem::path folder = std::filesystem::path(file).parent_path();
  const MatrixLoader load = [&](const std::string& path) {
    const bool is_recorded = path.starts_with(option_prefix) && arguments.has(path);
    const Array* recorded = is_recorded ? std::get_if<Array>(&arguments.take(path)) : nullptr;
    if (recorded != nullptr) return *recorded;
    arguments.will_read(folder / path);
    std::vector<std::string> notes;
    Array matrix = io::read_matrix(folder / path, &notes);
    arguments.add_notes(notes);
    return matrix;
  };
  return at(file.empty() ? "--network" : file, [&, &text = text] {
    ParsedNetwork parsed = parse_network(text, load, arguments.rounds_numbers() ? Accuracy::binary64() : Accuracy());
    arguments.record("network", parsed.outline);
    for (const auto& [name, matrix] : parsed.matrices) arguments.record(name, matrix);
    return Linearization(std::move(parsed.network));
  });
}

}  // namespace

ParsedNetwork parse_network(std::string_view text, const MatrixLoader& load, const Accuracy& accuracy) {
  return Reader(load, accuracy).read(ExactJson::parse(text));
}

Linearization read_network(Arguments& arguments) { return arguments.shared("network", parse_linearization); }

}  // namespace rmtcert::catalog
