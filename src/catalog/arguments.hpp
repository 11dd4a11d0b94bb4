// The options of one command, by name without dashes. The command line, Python and `recheck` all fill one
// of these, so they share their rules and their messages.
#pragma once

#include <any>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "catalog/option.hpp"
#include "io/list.hpp"
#include "io/table.hpp"

namespace rmtcert::catalog {

class Arguments {
 public:
  /// Text as typed, or the numbers themselves.
  using Argument = std::variant<std::string, Array>;
  /// The results that `shared` keeps under one key, and the settings that a sweep keeps. It bounds their memory.
  static constexpr std::size_t most_kept = 64;

  /// At Accuracy::binary64 every number is read as its nearest binary64.
  explicit Arguments(const Accuracy& accuracy = {});
  [[nodiscard]] const Accuracy& accuracy() const { return accuracy_; }
  /// Changes the accuracy of the results, and leaves the rounding of numbers as it was.
  void aim_at(const Accuracy& accuracy) { accuracy_ = accuracy; }
  [[nodiscard]] bool rounds_numbers() const { return rounds_numbers_; }

  void set(const std::string& name, Argument argument);
  /// Marks a coordinate whose values come from elsewhere, such as a column of a table, so that `has` it.
  void declare(const std::string& name) { declared_.insert(name); }

  /// The options given, in their order.
  [[nodiscard]] const std::vector<std::string>& names() const { return order_; }
  [[nodiscard]] bool has(const std::string& name) const;
  /// It was given as a list or a file, and not as one number.
  [[nodiscard]] bool is_list(const std::string& name) const;
  /// The one of these that was given. Throws InputError if none or several were.
  [[nodiscard]] std::string one_of(const std::vector<std::string>& names) const;

  // Each of these records what it returns in `parameters`. It throws InputError, naming the option, if that
  // is malformed, or is missing and has no fallback.
  [[nodiscard]] bool flag(const std::string& name);
  [[nodiscard]] std::string text(const std::string& name);
  [[nodiscard]] Rational number(const std::string& name);
  [[nodiscard]] Rational number(const std::string& name, const Rational& fallback);
  [[nodiscard]] long integer(const std::string& name, long least, long most);
  [[nodiscard]] long integer(const std::string& name, long least, long most, long fallback);
  [[nodiscard]] Array list(const std::string& name);
  /// If the option `apart` names a column of the same file, that column is left out.
  [[nodiscard]] Array matrix(const std::string& name, const std::string& apart = {});

  struct Source {
    std::string text;
    std::string path;  ///< empty if the option is the text itself
  };
  /// An option that is a program or a network: the path of a file, or the text itself. It records the text.
  [[nodiscard]] Source source(const std::string& name);

  /// The values of a coordinate or a sweep. They are not recorded, since each row holds its own.
  [[nodiscard]] io::List points(const std::string& name, Type type = Type::coordinate);
  /// An option as given, unrecorded: for a reader of its own, which then calls `record`.
  [[nodiscard]] const Argument& take(const std::string& name);
  /// The same, for an option that must be text. It is empty if the option is absent.
  [[nodiscard]] std::string take_text(const std::string& name);
  void record(const std::string& name, Argument understood);
  void forget(const std::string& name);

  [[nodiscard]] const std::vector<io::Parameter>& parameters() const { return reading_.parameters; }
  /// Throws InputError if an option was given that nothing read, since it conflicts with the others.
  void require_all_read() const;

  /// What was taken from each file and what was skipped.
  [[nodiscard]] const std::vector<std::string>& notes() const { return reading_.notes; }
  void add_notes(const std::vector<std::string>& notes);
  /// `guard` sees each source, such as `d.csv:y`, before it is read, and may refuse it by throwing.
  void guard_files(std::function<void(const std::string& source)> guard) { guard_ = std::move(guard); }
  /// A reader of its own calls this before it opens a file.
  void will_read(const std::string& source) const;

  /// `read(*this)`, done once for all copies of these arguments that agree on the options which it consults. So a
  /// sweep, or a Python object, shares a population or an activation's constants. `key` must name one function,
  /// whose result does not depend on `accuracy`.
  template <class Read>
  [[nodiscard]] auto shared(const std::string& key, const Read& read) {
    using Result = std::invoke_result_t<Read, Arguments&>;
    return std::any_cast<Result>(recall(key, [&](Arguments& own) { return std::any(read(own)); }));
  }

  /// What one setting of a sweep leaves for the next, such as a solution to start from. It is empty at first.
  [[nodiscard]] std::any& carried();
  void start_sweep() { carried_ = std::make_shared<std::any>(); }

 private:
  /// What has come of reading so far.
  struct Reading {
    std::set<std::string> consulted;
    std::set<std::string> taken;
    std::vector<io::Parameter> parameters;
    std::vector<std::string> notes;
  };
  struct Memory;

  std::any recall(const std::string& key, const std::function<std::any(Arguments&)>& read);
  [[nodiscard]] bool agrees(const Arguments& other, const std::string& name) const;
  io::List parse_list(const std::string& name);
  Array recorded(const std::string& name, const Array& entries);

  Accuracy accuracy_;
  bool rounds_numbers_;
  std::map<std::string, std::shared_ptr<const Argument>> given_;
  std::vector<std::string> order_;
  std::set<std::string> declared_;
  std::function<void(const std::string&)> guard_;
  std::shared_ptr<Memory> memory_;
  std::shared_ptr<std::any> carried_;
  mutable Reading reading_;
};

}  // namespace rmtcert::catalog
