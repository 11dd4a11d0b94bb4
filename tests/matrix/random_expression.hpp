// Seeded texts in the language of `rmtcert matrix`, for the tests and the campaign. Every one is legitimate: its sizes
// fit and its inverses exist.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "support/sampler.hpp"

namespace rmtcert::test {

/// Each member returns an expression in the names that `definitions` gives a meaning. A size is an index into `sizes`.
/// The parts of a text are drawn in separate statements, since the order of operands is up to the compiler.
class RandomExpression {
 public:
  RandomExpression(Sampler& draw, std::vector<Rational> sizes) : draw_(draw), sizes_(std::move(sizes)) {}

  [[nodiscard]] const std::string& definitions() const { return definitions_; }
  [[nodiscard]] const Rational& size(int index) const { return sizes_[index]; }
  [[nodiscard]] int any_size() { return draw_.integer(0, static_cast<int>(sizes_.size()) - 1); }
  /// An inverse was drawn that need not be bounded.
  [[nodiscard]] bool may_be_unbounded() const { return may_be_unbounded_; }

  /// With about this many operations.
  std::string matrix(int rows, int columns, int operations) {
    if (operations == 0) return letter(rows, columns);
    const int kind = draw_.integer(0, rows == columns ? 8 : 6);
    if (kind > 6) return self_adjoint(rows, operations - 1);
    if (kind == 6) return activation(rows, columns);
    const bool is_sum = kind < 2;
    const int inner = is_sum ? columns : any_size();
    const int share = draw_.integer(0, operations - 1);
    const std::string left = matrix(rows, inner, share);
    const std::string right = matrix(is_sum ? rows : inner, columns, operations - 1 - share);
    return is_sum ? "(" + left + " + " + number() + "*" + right + ")" : "(" + left + "*" + right + ")";
  }

  std::string self_adjoint(int size, int operations) {
    const int kind = draw_.integer(0, operations == 0 ? 5 : 9);
    if (kind == 0) {
      const std::string f = named("F", matrix(size, size, operations));
      return draw_.integer(0, 3) == 0 ? "(i*(" + f + " - " + f + "'))" : "(" + f + " + " + f + "')";
    }
    if (kind == 1) return inverse(size, operations);
    if (kind < 4) return gram(size, any_size(), operations);
    if (kind < 6 && operations == 0) return hermitian_letter(size);
    const int share = draw_.integer(0, operations - 1);
    const int inner = kind < 7 ? any_size() : size;
    const std::string s = self_adjoint(inner, share);
    if (kind < 7) {
      const std::string f = named("F", matrix(size, inner, operations - 1 - share));
      return "(" + f + "*" + s + "*" + f + "')";
    }
    const std::string other = self_adjoint(size, operations - 1 - share);
    return "(" + s + " + " + number() + "*" + other + ")";
  }

  std::string named(const std::string& initial, const std::string& value) {
    const std::string name = initial + std::to_string(++names_);
    definitions_ += name + " = " + value + "; ";
    return name;
  }

  std::string activation_name() { return one_of({"relu", "tanh", "abs", "erf", "sign"}); }

 private:
  std::string one_of(const std::vector<std::string>& texts) {
    return texts[draw_.integer(0, static_cast<int>(texts.size()) - 1)];
  }
  std::string number() { return one_of({"1", "1", "(-1)", "2", "0.3", "(-1.7)", "sqrt(2)"}); }

  /// Half of the time one of the earlier matrices of its kind, if there is any.
  template <class Make>
  std::string old_or_new(std::vector<std::string>& earlier, Make make) {
    return !earlier.empty() && draw_.integer(0, 1) == 0 ? one_of(earlier) : earlier.emplace_back(make());
  }

  std::string new_gaussian(int rows, int columns) {
    const std::string variance = draw_.integer(0, 3) == 0 ? ", 1/(" + sizes_[rows].to_string() + ")" : "";
    return named("X", "gaussian(" + sizes_[rows].to_string() + ", " + sizes_[columns].to_string() + variance + ")");
  }

  std::string new_diagonal(int size) {
    constexpr int parts = 6;
    std::string values;
    std::string counts;
    for (int left = parts; left > 0;) {
      const int count = draw_.integer(1, std::min(left, parts - 1));
      const std::string comma = left == parts ? "" : ", ";
      values += comma + one_of({"0", "1", "1", "2", "3", "-1", "0.25", "-2.5", "10"});
      counts += comma + (sizes_[size] * count / parts).to_string();
      left -= count;
    }
    return named("D", "diagonal([" + values + "], [" + counts + "])");
  }

  std::string hermitian_letter(int size) {
    if (draw_.integer(0, 1) == 0) return old_or_new(diagonals_[size], [&] { return new_diagonal(size); });
    return old_or_new(symmetric_[size], [&] { return named("A", "symmetric(" + sizes_[size].to_string() + ")"); });
  }

  std::string letter(int rows, int columns) {
    if (rows == columns && draw_.integer(0, 1) == 0) return hermitian_letter(rows);
    const bool is_adjoint = draw_.integer(0, 2) == 0;
    if (is_adjoint) std::swap(rows, columns);
    return old_or_new(gaussians_[{rows, columns}], [&] { return new_gaussian(rows, columns); }) +
           (is_adjoint ? "'" : "");
  }

  /// Of new matrices, so that no two activations are correlated. Later letters may use them again.
  std::string activation(int rows, int columns) {
    const int inner = any_size();
    const std::string left = gaussians_[{rows, inner}].emplace_back(new_gaussian(rows, inner));
    const std::string right = gaussians_[{inner, columns}].emplace_back(new_gaussian(inner, columns));
    return activation_name() + "(" + left + "*" + right + ")";
  }

  std::string gram(int size, int inner, int operations) {
    const std::string f = named("F", matrix(size, inner, operations));
    return "(" + f + "*" + f + "')";
  }

  std::string inverse(int size, int operations) {
    const int inner = any_size();
    const int kind = draw_.integer(0, 5);
    if (kind == 0) {  // it has no atom, since the new matrix is free from the rest
      may_be_unbounded_ = true;
      const std::string shift = hermitian_letter(size);
      return "inv(symmetric(" + sizes_[size].to_string() + ") + " + shift + ")";
    }
    if (kind == 1 && sizes_[inner] > sizes_[size]) {
      const std::string wide = gaussians_[{size, inner}].emplace_back(new_gaussian(size, inner));
      return "inv(" + wide + "*" + wide + "')";
    }
    const std::string square = gram(size, inner, std::max(operations - 1, 0));
    return "inv(" + square + " + " + one_of({"1", "0.1", "0.001", "3"}) + ")";
  }

  Sampler& draw_;
  std::vector<Rational> sizes_;
  std::string definitions_;
  int names_ = 0;
  bool may_be_unbounded_ = false;
  std::map<std::pair<int, int>, std::vector<std::string>> gaussians_;
  std::map<int, std::vector<std::string>> symmetric_;
  std::map<int, std::vector<std::string>> diagonals_;
};

}  // namespace rmtcert::test
