// A labelled spectrum as the ridge kernel reads it.
#pragma once

#include <atomic>
#include <optional>

#include "population/power_law_rule.hpp"
#include "ridge/filter_bins.hpp"
#include "ridge/target.hpp"

namespace rmtcert::detail {

/// What some points ask of the sums.
struct Demand {
  bool with_labels = false;
  std::size_t roots = 0;           ///< their work, in units of that for one root
  double samples = 0;              ///< about the largest n, or width
  bool may_go_below_zero = false;  ///< kappa may be negative
};

/// A population and its labels.
class KernelInputs {
 public:
  explicit KernelInputs(fast::Instructions instructions) : instructions_(instructions) {}
  virtual ~KernelInputs() = default;

  [[nodiscard]] fast::Instructions instructions() const { return instructions_; }
  /// Nothing if it is infinite. It claims nothing if it is unknown.
  [[nodiscard]] virtual std::optional<FastValue> rank() const = 0;
  /// The sums that it gives are proved to have no negative eigenvalue. The optimum and random features need that.
  [[nodiscard]] virtual bool is_semidefinite() const { return true; }

  // Each is null if the points are to be left to ball arithmetic.
  /// The entries as given.
  [[nodiscard]] virtual const fast::InputNumbers* listed(bool with_labels) const = 0;
  /// A list with the same sums: the nodes of a power law's rule or of bins, or the entries that are not zero.
  [[nodiscard]] virtual const fast::InputNumbers* summed(const Demand& demand) const = 0;

 private:
  fast::Instructions instructions_;
};

/// Those of a spectrum. Nothing is converted until it is needed. Safe on several threads.
class FastInputs final : public KernelInputs {
 public:
  FastInputs(const Spectrum& spectrum, std::optional<Target> target, fast::Instructions instructions)
      : KernelInputs(instructions), list_(spectrum), target_(std::move(target)) {}

  [[nodiscard]] const Spectrum& spectrum() const { return list_.spectrum(); }
  [[nodiscard]] std::optional<FastValue> rank() const override;
  [[nodiscard]] const fast::InputNumbers* listed(bool with_labels) const override;
  [[nodiscard]] const fast::InputNumbers* summed(const Demand& demand) const override;

 private:
  enum class Stage { given, nonzero, binned };
  struct Rule {
    PowerLawRule nodes;
    fast::InputNumbers numbers;
  };

  [[nodiscard]] const fast::InputNumbers& list_at(Stage stage, bool with_labels) const;
  [[nodiscard]] fast::LabelNumbers labels_with(fast::Column vector) const;

  FastSpectrum list_;
  std::optional<Target> target_;
  Memo<std::unique_ptr<const OwnedInputs>, std::pair<Stage, bool>> lists_;
  Memo<std::unique_ptr<const Rule>, std::pair<int, bool>> rules_;
  mutable std::atomic<std::size_t> roots_ = 0;  ///< so far
};

}  // namespace rmtcert::detail
