// The text of a system, parsed once, and compiled once for all the values that it is given.
#pragma once

#include "numeric/memo.hpp"
#include "rmtcert/systems/system.hpp"
#include "systems/solver/instance.hpp"

namespace rmtcert::detail::systems {

class Source {
 public:
  /// Throws TextError.
  explicit Source(std::string_view text);

  [[nodiscard]] bool is_list(const std::string& name) const;
  /// The names that it declares as parameters or lists, or uses without declaring them.
  [[nodiscard]] std::set<std::string> inputs() const;
  /// Throws InputError if the values do not fit the text.
  [[nodiscard]] Instance bind(const Lists& lists, const System::Values& numbers) const;

 private:
  using Constants = std::map<std::string, Rational>;
  [[nodiscard]] std::shared_ptr<const Equations> compiled(const std::set<std::string>& given,
                                                          const Constants& fixed) const;

  std::vector<expression::Statement> program_;
  Memo<std::shared_ptr<const Equations>, std::pair<std::set<std::string>, Constants>> compiled_;
};

}  // namespace rmtcert::detail::systems
