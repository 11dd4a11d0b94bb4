#include "laws/matrix/certificate.hpp"

#include <algorithm>
#include <stdexcept>

#include "laws/matrix/floating.hpp"
#include "laws/matrix/scaling.hpp"
#include "numeric/krawczyk.hpp"

namespace rmtcert::detail::matrix {
namespace {

using Balls = std::vector<ComplexBall>;
using BallSquare = Square<ComplexBall>;

/// Where an average over very many classes is cut short, the Jacobian and Psi get this share of the bits.
constexpr int share_of_slopes = 3;

Balls with_point(Balls unknowns, const ComplexBall& z) {
  unknowns.push_back(z);
  return unknowns;
}

std::optional<Balls> isolate(const Equation<ComplexBall>& equation, const ComplexBall& z, const Candidate& candidate) {
  const std::size_t count = candidate.unknowns.size();
  if (count == 0) return Balls();
  Balls value = equation.image(with_point(candidate.unknowns, z), 0, z.bits()).unknowns;
  for (std::size_t j = 0; j < count; ++j) value[j] = candidate.unknowns[j] - value[j];
  const int slope_bits = candidate.inverse.bits();
  auto proof = certify_zero(
      candidate.unknowns, value, candidate.inverse,
      [&](const Balls& box) {
        const Image<ComplexBall> image = equation.image(with_point(box, z), count, z.bits() / share_of_slopes);
        // An unknown can be finite although another entry of its block is not, and F is then not proved analytic.
        const bool is_analytic = std::all_of(image.g.begin(), image.g.end(), [](const BallSquare& g) {
          return std::all_of(g.entries.begin(), g.entries.end(), [](const ComplexBall& x) { return x.is_finite(); });
        });
        const bool is_rough = count >= many_unknowns && slope_bits <= Ball::default_bits;
        WorkLimit::spend(count * count * count / 2, is_rough ? 0 : slope_bits);  // the product with the inverse
        WorkLimit::spend(4 * count * count, slope_bits);
        ComplexBallMatrix slopes(count, count, slope_bits);
        for (std::size_t k = 0; k < count * count; ++k) {
          acb_neg_round(slopes(k / count, k % count), image.slopes[k].get(), slope_bits);
          if (k / count == k % count)
            acb_add_ui(slopes(k / count, k % count), slopes(k / count, k % count), 1, slope_bits);
        }
        if (!is_analytic) slopes.set(0, 0, ComplexBall::indeterminate());
        return slopes;
      },
      candidate.sizes);
  return proof ? std::optional(std::move(proof->zero)) : std::nullopt;
}

/// Psi, as a matrix from the unknowns to the entries of each block's rest. Only unknowns within a rest matter.
class RestMap {
 public:
  RestMap(const Equation<ComplexBall>& equation, const TrueSolution& solution,
          std::vector<Elimination<ComplexBall>> parts)
      : layout_(*equation.layout), parts_(std::move(parts)), bits_(solution.variables.back().bits()) {
    for (std::size_t b = 0; b < parts_.size(); ++b) {
      const Block& block = layout_.blocks[b];
      const std::vector<std::size_t>& rest = parts_[b].rest;
      const std::vector<double>& scales = scales_.emplace_back(node_scales(solution.g[b]));
      std::vector<Cell> cells;
      for (const std::size_t p : rest) {
        for (const std::size_t q : rest) cells.emplace_back(p, q);
      }
      for (std::size_t k = 0; k < block.unknowns.size(); ++k) {
        const auto cell = std::find(cells.begin(), cells.end(), block.unknowns[k]);
        if (cell == cells.end()) continue;
        read_.push_back({block.first_unknown + k, b, static_cast<std::size_t>(cell - cells.begin()),
                         scales[cell->first] + scales[cell->second]});
      }
      responses_.push_back(cells.empty() ? Balls() : response(equation, b, solution.variables, cells));
    }
  }

  /// Solves T = S + Psi(T) roughly, where the diagonal S has the sizes of the nodes, and proves T > 0 and T - Psi(T) >
  /// 0.
  [[nodiscard]] bool has_witness() const {
    const std::size_t count = read_.size();
    Balls matrix(count * count);
    Balls solution(count, ComplexBall::zero(bits_));
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t j = 0; j < count; ++j) {
        matrix[i * count + j] =
            shifted(-entry(read_[i].block, read_[i].cell, read_[j].unknown), read_[j].scale - read_[i].scale);
      }
      matrix[i * count + i] += 1;
      if (is_diagonal(read_[i].block, read_[i].cell)) solution[i] += 1;
    }
    if (!solve_in_place(matrix, solution, 1)) return false;
    for (std::size_t i = 0; i < count; ++i) solution[i] = shifted(solution[i], read_[i].scale);

    std::vector<BallSquare> witness = applied(solution);
    for (std::size_t b = 0; b < witness.size(); ++b) make_hermitian(b, witness[b]);
    for (std::size_t i = 0; i < count; ++i) solution[i] = witness[read_[i].block].entries[read_[i].cell];
    std::vector<BallSquare> excess = applied(solution);
    for (std::size_t b = 0; b < witness.size(); ++b) {
      for (std::size_t k = 0; k < witness[b].entries.size(); ++k) {
        excess[b].entries[k] = witness[b].entries[k] - excess[b].entries[k];
      }
      if (!is_definite(witness[b]) || !is_definite(excess[b])) return false;
    }
    return true;
  }

 private:
  struct Read {
    std::size_t unknown;
    std::size_t block;
    std::size_t cell;
    double scale;  ///< log2 of its natural size
  };

  /// The average of U* G_k eta(.) G_k* U. Only real values of a diagonal matter, and on them the adjoint of G_k is the
  /// inverse of the shift's adjoint less A_k, which is analytic in the means as `average` needs.
  [[nodiscard]] Balls response(const Equation<ComplexBall>& equation, std::size_t b, const Balls& variables,
                               const std::vector<Cell>& cells) const {
    const Block& block = layout_.blocks[b];
    const std::size_t inputs = block.inputs_below(layout_.unknown_count);
    const BallSquare& u = parts_[b].basis;
    const int bits = bits_ / share_of_slopes;
    if (std::optional<Balls> quick = equation.lane_average(b, variables, u, cells, inputs, bits)) {
      return {quick->begin() + std::ssize(u.entries), quick->end()};
    }
    const BallSquare shift = equation.shift(b, variables);
    return equation.average(b, variables, cells.size() * inputs, bits, [&](BallSquare& n, Balls& values) {
      BallSquare adjoint = n;
      for (std::size_t i = 0; i < n.size; ++i) {
        for (std::size_t j = 0; j < n.size; ++j) adjoint(i, j) += conj(shift(j, i)) - shift(i, j);
      }
      invert(n);
      invert(adjoint);
      sandwich_on_rest(block, equation.numbers[b].coefficients, n, adjoint, u, cells, inputs, values.data());
    });
  }

  /// Where g is symmetric so are V and T, and the real part of Psi takes the place of Psi.
  [[nodiscard]] ComplexBall entry(std::size_t b, std::size_t cell, std::size_t unknown) const {
    const Block& block = layout_.blocks[b];
    const std::size_t input = block.inputs_below(unknown);
    if (block.inputs[input] != unknown) return {};
    const ComplexBall& value = responses_[b][cell * block.inputs_below(layout_.unknown_count) + input];
    return layout_.is_real ? real_part(value) : value;
  }

  /// Psi of a matrix that has these entries at `read_`.
  [[nodiscard]] std::vector<BallSquare> applied(const Balls& entries) const {
    std::vector<BallSquare> result;
    for (std::size_t b = 0; b < parts_.size(); ++b) {
      Balls& image = result.emplace_back(parts_[b].rest.size()).entries;
      for (std::size_t cell = 0; cell < image.size(); ++cell) {
        for (std::size_t j = 0; j < read_.size(); ++j)
          add_product(image[cell], entry(b, cell, read_[j].unknown), entries[j]);
      }
    }
    return result;
  }

  [[nodiscard]] bool is_diagonal(std::size_t b, std::size_t cell) const {
    return cell % (parts_[b].rest.size() + 1) == 0;
  }

  /// Adds S, and rounds to a matrix of points that is exactly Hermitian, and real if g is symmetric.
  void make_hermitian(std::size_t b, BallSquare& t) const {
    for (std::size_t i = 0; i < t.size; ++i) {
      t(i, i) = real_part(t(i, i) + power_of_two<ComplexBall>(2 * scales_[b][parts_[b].rest[i]], bits_)).midpoint();
      for (std::size_t j = 0; j < i; ++j) {
        t(i, j) = (layout_.is_real ? real_part(t(i, j)) : t(i, j)).midpoint();
        t(j, i) = conj(t(i, j));
      }
    }
  }

  [[nodiscard]] static bool is_definite(const BallSquare& a) { return Elimination(a, false).rest.empty(); }

  const Layout& layout_;
  std::vector<Elimination<ComplexBall>> parts_;
  int bits_;
  std::vector<std::vector<double>> scales_;  ///< of each block's nodes
  std::vector<Read> read_;
  std::vector<Balls> responses_;
};

}  // namespace

std::variant<Refusal, TrueSolution> certify_solution(const Equation<ComplexBall>& equation, const ComplexBall& z,
                                                     const Candidate& candidate) {
  if (arb_is_nonnegative(z.imag().get()) == 0) throw std::logic_error("the certificate needs Im z >= 0");
  std::optional<Balls> unknowns = isolate(equation, z, candidate);
  if (!unknowns) return Refusal::not_isolated;
  TrueSolution solution{with_point(*std::move(unknowns), z)};
  solution.g = equation.image(solution.variables, 0, z.bits()).g;

  std::vector<Elimination<ComplexBall>> parts;
  bool has_pivots = false;
  bool has_rest = false;
  for (const BallSquare& g : solution.g) {
    if (!std::all_of(g.entries.begin(), g.entries.end(), [](const ComplexBall& x) { return x.is_finite(); })) {
      return Refusal::not_isolated;
    }
    const auto& part = parts.emplace_back(negated_imaginary_part(g), true);
    for (const std::size_t i : part.rest) {
      if (part.remainder(i, i).real().is_negative()) return Refusal::negative;
    }
    has_pivots = has_pivots || part.rest.size() < g.size;
    has_rest = has_rest || !part.rest.empty();
  }
  if (has_rest && !RestMap(equation, solution, std::move(parts)).has_witness()) return Refusal::unstable;
  solution.is_outside = !has_pivots && z.is_real();
  return solution;
}

Ball enclose_residual(const Equation<ComplexBall>& equation, const TrueSolution& solution) {
  const Balls image = equation.image(solution.variables, 0, solution.variables.back().bits()).unknowns;
  Ball largest;
  for (std::size_t j = 0; j < image.size(); ++j) largest = max(largest, abs(image[j] - solution.variables[j]));
  return largest;
}

}  // namespace rmtcert::detail::matrix
