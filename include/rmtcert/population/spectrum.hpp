// The eigenvalues of a population covariance, as a list of entries in the order given. An entry stands for
// as many equal eigenvalues as its multiplicity. Copies are cheap, and safe to share between threads.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "rmtcert/numeric/array.hpp"
#include "rmtcert/numeric/real.hpp"

namespace rmtcert {

namespace detail {
class SpectrumData;
}

class Spectrum {
 public:
  /// The longest power law that is ever listed entry by entry. Ridge regression sums a longer one without a list.
  static constexpr long max_power_law_size = 10'000'000;
  static constexpr long max_power_law_exponent = 1000;

  /// Throws InputError if there are no eigenvalues. Negative ones are kept: each model says which it accepts.
  explicit Spectrum(Array eigenvalues);
  /// Also throws InputError unless there is one positive integer for each eigenvalue.
  Spectrum(Array eigenvalues, Array multiplicities);
  /// The eigenvalues j^-exponent for j = 1, ..., p. Throws InputError unless p >= 1 and |exponent| is within its limit.
  [[nodiscard]] static Spectrum power_law(const Rational& exponent, long p);
  /// The same without end, for ridge regression. Throws InputError unless the exponent exceeds 1. So do `size`,
  /// `dimension` and, until it is truncated, `rank`.
  [[nodiscard]] static Spectrum power_law(const Rational& exponent);

  /// The number of entries.
  [[nodiscard]] std::size_t size() const;
  /// Rational, except in a power law whose exponent is not an integer.
  [[nodiscard]] Real eigenvalue(std::size_t entry) const;
  /// The same, without the cost of an exact number.
  [[nodiscard]] Ball enclose(std::size_t entry, int bits) const;
  [[nodiscard]] Rational multiplicity(std::size_t entry) const;

  // Counts of eigenvalues, with their multiplicities.
  /// All of them: p.
  [[nodiscard]] const Rational& dimension() const;
  /// Those that are not zero.
  [[nodiscard]] const Rational& rank() const;
  [[nodiscard]] const Rational& negative_count() const;

  /// The same entries, with zero in place of each negative eigenvalue.
  [[nodiscard]] Spectrum clipped() const;
  /// The same entries, with zero in place of all but the `rank` largest eigenvalues; among equal ones the
  /// earlier entries are kept. Throws InputError if that would divide the copies of one entry. Ridge
  /// regression then drops those directions, and projects E[x y] on the rest.
  [[nodiscard]] Spectrum truncated(const Rational& rank) const;
  [[nodiscard]] bool is_truncated() const { return is_truncated_; }
  /// What those two did to the input, in words.
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

  [[nodiscard]] const detail::SpectrumData& data() const { return *data_; }

 private:
  friend class detail::SpectrumData;

  // A template, so that `Spectrum({0})` cannot be read as a null pointer.
  template <std::same_as<const detail::SpectrumData> Data>
  explicit Spectrum(std::shared_ptr<Data> data) : data_(std::move(data)) {}
  [[nodiscard]] Spectrum changed_to(std::shared_ptr<const detail::SpectrumData> data, std::string note) const;

  std::shared_ptr<const detail::SpectrumData> data_;
  std::vector<std::string> notes_;
  bool is_truncated_ = false;
};

}  // namespace rmtcert
