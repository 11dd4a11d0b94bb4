// A user's own equations, with sums over lists and Gaussian expectations, and their proved solutions.
//
//     const System magnet("unknown m in [-2, 2]; m = tanh(beta*m + h)", {{"beta", {1.5_q}}, {"h", {0.1_q}}});
//     for (const auto& row : magnet.solve(Accuracy::digits(30)).rows) std::cout << row[0] << '\n';
//
// The language is in docs/reference/solve.md, and the proofs are in docs/proofs/solve.md.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "rmtcert/numeric/array.hpp"
#include "rmtcert/numeric/quantity.hpp"

namespace rmtcert {

namespace detail::systems {
struct Instance;
struct Outcome;
struct List;
class Source;
using Lists = std::map<std::string, std::shared_ptr<const List>>;
}  // namespace detail::systems

struct Solutions {
  /// A Value for each of System::fields, in ascending order of the unknowns. A row whose unknowns are certified is
  /// a solution. An undecided row may also be a piece of the box that could not be settled: see its reason.
  std::vector<std::vector<Value>> rows;
  /// What was proved of the whole, in words.
  std::vector<std::string> notes;
  /// Each row is proved to hold exactly one solution, and the box to hold no other. Never true after a guess.
  bool is_complete = false;

  /// The same rows, by number, for `check` and the assertions.
  [[nodiscard]] Quantity quantity() const;

  std::shared_ptr<const detail::systems::Outcome> outcome;  ///< for the library's own use
};

struct SolveOptions {
  static constexpr long default_max_boxes = 100'000;

  /// The search stops after so many pieces, or after a proportionate amount of work, and returns what it has.
  long max_boxes = default_max_boxes;
  /// Solutions at nearby values. An unknown with a guess then continues from them, and so stays on its branch.
  const Solutions* neighbour = nullptr;
};

/// Copies are cheap, and safe to share between threads.
class System {
 public:
  /// By name: the entries of a list, or the one entry of a parameter.
  using Values = std::map<std::string, Array>;

  /// Throws InputError, with the line and the column where there is one.
  explicit System(std::string_view text, const Values& values = {});
  /// The same equations with these values added or replaced. They are not compiled again.
  [[nodiscard]] System with(const Values& values) const;

  /// The unknowns, then the outputs. A complex one is two fields, NAME_re and NAME_im.
  [[nodiscard]] std::vector<std::string> fields() const;

  /// All solutions if every unknown has an interval, and otherwise one from the guesses. Throws InputError for an
  /// empty interval, or an expectation that cannot be bounded.
  [[nodiscard]] Solutions solve(const Accuracy& accuracy = {}, const SolveOptions& options = {}) const;

  // For the library's own use.
  System(std::shared_ptr<const detail::systems::Source> source, detail::systems::Lists lists, Values numbers);
  [[nodiscard]] const detail::systems::Instance& instance() const { return *instance_; }

 private:
  void assign(const Values& values);

  std::shared_ptr<const detail::systems::Source> source_;
  detail::systems::Lists lists_;
  Values numbers_;
  std::shared_ptr<const detail::systems::Instance> instance_;
};

}  // namespace rmtcert
