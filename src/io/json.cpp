#include "io/json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "io/text.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::io {
namespace {

/// The library refuses a number that overflows its own type, although only the text is used here.
using Json = nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t, std::uint64_t, long double>;

class Builder : public nlohmann::json_sax<Json> {
  using Kind = ExactJson::Kind;

 public:
  explicit Builder(const ExactJson::Consumer& consume) : consume_(consume) {}

  ExactJson result() { return std::move(open_.front().children.front()); }

  bool null() override { return add(Kind::null, {}); }
  bool boolean(bool value) override { return add(Kind::boolean, value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override { return add(Kind::number, std::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override { return add(Kind::number, std::to_string(value)); }
  bool number_float(number_float_t, const string_t& typed) override {
    std::string text = typed;
    std::replace(text.begin(), text.end(), ',', '.');  // the library writes the locale's decimal mark
    return add(Kind::number, std::move(text));
  }
  bool string(string_t& value) override { return add(Kind::string, std::move(value)); }
  bool binary(binary_t&) override { return false; }
  bool key(string_t& value) override {
    key_ = std::move(value);
    return true;
  }
  bool start_object(std::size_t) override { return open(Kind::object); }
  bool start_array(std::size_t) override { return open(Kind::array); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool parse_error(std::size_t, const std::string&, const Json::exception& error) override {
    constexpr std::size_t longest = 200;
    constexpr int overflow = 406;
    const std::string message = error.what();
    const std::size_t start = message.find("] ") + 2;
    const std::string cause = printable(message.substr(start, std::min(message.find("; last read") - start, longest)));
    throw InputError(error.id == overflow ? cause + "; write it in quotes" : "it is not JSON: " + cause);
  }

 private:
  static constexpr std::size_t max_depth = 16;

  bool add(Kind kind, std::string text) {
    open_.back().children.push_back({kind, std::exchange(key_, {}), std::move(text)});
    return true;
  }

  bool open(Kind kind) {
    if (open_.size() > max_depth) throw InputError("the JSON is nested too deeply");
    open_.push_back({kind, std::exchange(key_, {})});
    return true;
  }

  bool close() {
    ExactJson finished = std::move(open_.back());
    open_.pop_back();
    detail::check_interrupt();
    const bool is_offered = consume_ && open_.size() == 3 && open_.back().kind == Kind::array;
    if (!is_offered || !consume_(open_.back().key, finished)) open_.back().children.push_back(std::move(finished));
    return true;
  }

  const ExactJson::Consumer& consume_;
  std::vector<ExactJson> open_{1};  ///< a holder, the document, and what is open in it
  std::string key_;
};

}  // namespace

ExactJson ExactJson::parse(std::string_view source, const Consumer& consume) {
  Builder builder(consume);
  if (!Json::sax_parse(source.begin(), source.end(), &builder)) throw InputError("it is not JSON");
  return builder.result();
}

const ExactJson* ExactJson::find(std::string_view name) const {
  const auto found =
      std::find_if(children.begin(), children.end(), [&](const ExactJson& child) { return child.key == name; });
  return found == children.end() ? nullptr : &*found;
}

}  // namespace rmtcert::io
