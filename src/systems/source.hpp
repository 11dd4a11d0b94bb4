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
  /// Throws InputError if the values do not fit the text. Lists that `earlier` has by the same name are taken from it
  /// unless they are among `changed`.
  [[nodiscard]] Instance bind(const System::Values& values, const Instance* earlier = nullptr,
                              const System::Values& changed = {}) const;

 private:
  using Constants = std::map<std::string, Rational>;
  [[nodiscard]] std::shared_ptr<const Equations> compiled(const std::set<std::string>& given,
                                                          const Constants& fixed) const;

  std::vector<expression::Statement> program_;
  Memo<std::shared_ptr<const Equations>, std::pair<std::set<std::string>, Constants>> compiled_;
};

}  // namespace rmtcert::detail::systems
