// What a Spectrum holds. Construction is one pass over the entries; sorting waits until it is needed.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "numeric/memo.hpp"
#include "rmtcert/population/spectrum.hpp"

namespace rmtcert::detail {

/// Entry i is (i + 1)^-exponent for begin <= i < end, and zero otherwise. The exponent is not zero.
struct PowerLaw {
  /// As `size` or `end`: there is no last entry.
  static constexpr std::size_t endless = SIZE_MAX;

  Rational exponent;
  std::size_t size;
  std::size_t begin;
  std::size_t end;
};

/// Entry i is positive for i < rank, and zero otherwise. The entries descend, and may be equal.
struct ComputedEigenvalues {
  std::size_t size;
  std::size_t rank;
  std::function<Ball(std::size_t entry, int bits)> enclose;  ///< for i < rank, from several threads at once
  long height_bits;
};

/// The counts mean nothing where they are infinite, and `least_positive` is then 0.
struct SpectrumSummary {
  Rational dimension;
  Rational rank;
  Rational negative_count;
  Real least;            ///< the most negative eigenvalue, or 0 if none is negative
  Real least_positive;   ///< 0 if none is positive
  Real greatest;         ///< likewise
  long height_bits = 0;  ///< about the length of the longest eigenvalue, plus that of the dimension
};

/// All the copies of one nonzero eigenvalue.
struct EigenvalueGroup {
  std::size_t entry;  ///< one of the entries that hold it
  Rational multiplicity;
};

class SpectrumData {
 public:
  /// `multiplicities` is empty for all ones.
  SpectrumData(Array eigenvalues, Array multiplicities);
  explicit SpectrumData(PowerLaw law);
  /// Such a spectrum serves the law of a sample covariance, and cannot be clipped or truncated.
  explicit SpectrumData(ComputedEigenvalues computed);
  [[nodiscard]] static Spectrum to_spectrum(std::shared_ptr<const SpectrumData> data, std::vector<std::string> notes);

  [[nodiscard]] bool has_endless_entries() const { return law_ && law_->size == PowerLaw::endless; }
  [[nodiscard]] bool has_endless_rank() const { return law_ && law_->end == PowerLaw::endless; }
  /// The rank exceeds n. It may be infinite.
  [[nodiscard]] bool has_rank_above(const Rational& n) const { return has_endless_rank() || summary_.rank > n; }
  /// Throws InputError if the entries are endless.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] int sign(std::size_t entry) const;
  [[nodiscard]] Real eigenvalue(std::size_t entry) const;
  [[nodiscard]] Ball enclose(std::size_t entry, int bits) const;
  [[nodiscard]] Rational multiplicity(std::size_t entry) const {
    return multiplicities_.empty() ? Rational(1) : multiplicities_[entry];
  }

  [[nodiscard]] const SpectrumSummary& summary() const { return summary_; }
  /// Every eigenvalue is known as a rational.
  [[nodiscard]] bool is_rational() const { return law_ ? law_->exponent.is_integer() : !computed_; }
  /// Empty for a power law, and for computed eigenvalues.
  [[nodiscard]] const Array& eigenvalues() const { return eigenvalues_; }
  [[nodiscard]] const Array& multiplicities() const { return multiplicities_; }
  [[nodiscard]] const std::optional<PowerLaw>& power_law() const { return law_; }

  /// The entries that are not zero, by ascending eigenvalue. Among equal ones the later entry comes first.
  /// Throws InputError if they are too many to list.
  [[nodiscard]] const std::vector<std::size_t>& order() const;
  /// The distinct nonzero eigenvalues, ascending. Computed ones each have a group, although they may be equal.
  [[nodiscard]] const std::vector<EigenvalueGroup>& groups() const;

 private:
  [[nodiscard]] bool are_equal(std::size_t first, std::size_t second) const;
  [[nodiscard]] std::vector<std::size_t> sorted_list() const;

  Array eigenvalues_;
  Array multiplicities_;
  std::optional<PowerLaw> law_;
  std::optional<ComputedEigenvalues> computed_;
  SpectrumSummary summary_;
  Memo<std::vector<std::size_t>> order_;
  Memo<std::vector<EigenvalueGroup>> groups_;
};

/// base^exponent, for a positive base.
[[nodiscard]] Ball rational_power(const Ball& base, const Rational& exponent);
/// (entry + 1)^-exponent.
[[nodiscard]] Ball power_law_entry(std::size_t entry, const Rational& exponent, int bits);

/// `3 eigenvalues are negative, down to -1e-09`, for a spectrum that has some.
[[nodiscard]] std::string describe_negatives(const Spectrum& spectrum);
/// How to be rid of them.
inline constexpr const char* negatives_advice =
    "`clip` sets them to zero, and `rank` R keeps only the R largest eigenvalues";

}  // namespace rmtcert::detail
