// The options of one command, by name without dashes. The command line, Python and `recheck` all fill one
// of these, so they share their rules and their messages.
#pragma once

#include <initializer_list>
#include <map>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "io/list.hpp"
#include "io/table.hpp"

namespace rmtcert::catalog {

class Arguments {
 public:
  /// Text as typed, or the numbers themselves.
  using Argument = std::variant<std::string, Array>;

  /// At Accuracy::binary64 every number is read as its nearest binary64.
  explicit Arguments(const Accuracy& accuracy = {}) : accuracy_(accuracy) {}
  [[nodiscard]] const Accuracy& accuracy() const { return accuracy_; }

  void set(const std::string& name, Argument argument);
  /// Marks a coordinate whose values come from elsewhere, such as a column of a table, so that `has` it.
  void declare(const std::string& name);

  [[nodiscard]] bool has(const std::string& name) const;
  /// The one of these that was given. Throws InputError if none or several were.
  [[nodiscard]] std::string one_of(std::initializer_list<std::string> names) const;

  // Each of these records what it returns in `parameters`. It throws InputError, naming the option, if that
  // is malformed, or is missing and has no fallback.
  [[nodiscard]] bool flag(const std::string& name);
  [[nodiscard]] std::string text(const std::string& name);
  [[nodiscard]] Rational number(const std::string& name);
  [[nodiscard]] Rational number(const std::string& name, const Rational& fallback);
  [[nodiscard]] long integer(const std::string& name, long least, long most);
  [[nodiscard]] long integer(const std::string& name, long least, long most, long fallback);
  [[nodiscard]] Array list(const std::string& name);
  [[nodiscard]] Array matrix(const std::string& name);

  /// The values of a coordinate. They are not recorded, since each row holds its own.
  [[nodiscard]] io::List points(const std::string& name);
  /// An option as given, unrecorded: for a reader of its own, which then calls `record`.
  [[nodiscard]] const Argument& take(const std::string& name);
  void record(const std::string& name, Argument understood);

  [[nodiscard]] const std::vector<io::Parameter>& parameters() const { return parameters_; }
  /// Throws InputError if an option was given that nothing read, since it conflicts with the others.
  void require_all_read() const;

 private:
  Array keep(const std::string& name, const std::function<Array(const Argument&)>& read);

  Accuracy accuracy_;
  std::map<std::string, Argument> given_;
  std::set<std::string> declared_;
  std::set<std::string> read_;
  std::vector<io::Parameter> parameters_;
};

}  // namespace rmtcert::catalog
