#include "campaign/points.hpp"

#include <algorithm>

#include "catalog/sweep.hpp"
#include "numeric/quantity_definition.hpp"

namespace rmtcert::campaign {

Points::Points(bool is_ridge, const std::string& quantity, Draw& draw) : draw_(draw) {
  model_ = is_ridge ? draw_regression(quantity, draw) : draw_law(draw);
  const auto is_offered = [&](const catalog::Entry& entry) { return entry.usage.quantity == quantity; };
  while (std::ranges::none_of(catalog::find_model(model_.model).entries, is_offered)) model_ = draw_law(draw);
  model_.quantity = quantity;
  // From subnormal results to ones that nearly overflow.
  if (model_.model == "quartic" && model_.number("eta") == 1 && draw.one_in(10))
    model_ = model_.scaled({"eta", "zeta"}, ldexp(Rational(1), draw.integer(-1000, 900)));
  if (!draw.one_in(3)) model_ = in_binary64(model_);
  if (const auto hint = model_.options.extract(is_ridge ? "n" : "x")) hints_[hint.key()] = hint.mapped()[0].to_double();

  if (is_ridge && quantity != "optimal") model_.options[draw.one_in(4) ? "lambda" : "gamma"] = {0};
  if ((quantity == "density" || quantity == "stieltjes") && draw.one_in(4)) {
    const double height = law_axis("x").scale * draw.decades(-20, 1) * (draw.one_in(4) ? -1 : 1);
    model_.options["imag"] = {Rational::from_double(height)};
  }
  quantity_ = quantity_of(model_);
  for (const std::string& name : quantity_->coordinates()) {
    model_.options.erase(name);
    axes_.push_back(is_ridge ? ridge_axis(name) : law_axis(name));
  }
}

void Points::sweep() {
  std::vector<std::string> names;
  for (const char* name : {"phi", "psi", "eta", "zeta", "n", "imag"}) {
    if (model_.options.contains(name)) names.emplace_back(name);
  }
  const std::string name = names[draw_.integer(0, static_cast<int>(names.size()) - 1)];
  model_ = in_binary64(model_);
  catalog::Arguments arguments = model_.arguments(Accuracy::binary64());
  const Rational value = model_.options.extract(name).mapped()[0];
  quantity_ = catalog::swept_quantity(catalog::find_entry(model_.model, model_.quantity), arguments, {{name}, {value}});
  const double given = value.to_double();
  axes_.insert(axes_.begin(), {{given}, {{given, given}, {given / 2, 2 * given}}});
}

Points::Axis Points::law_axis(const std::string& name) const {
  constexpr int highest_order = 40;
  if (name == "order") return {.most = highest_order};
  if (name == "spike") {
    const double largest = largest_eigenvalue(model_).to_double();
    const double threshold = quantity_->evaluate(List{2 * largest_eigenvalue(model_)})[0].to_double();
    return {{threshold, threshold, largest},
            {{largest, threshold}, {threshold, 3 * threshold}, {largest, 1e3 * largest}}};
  }
  Axis x{{0}};
  Axis probability{{0}, {{0, 1}}};
  Rational below;
  for (const SupportInterval& row : law_of(model_).edges()) {
    below += *row.mass.exact();
    probability.landmarks.push_back((model_.quantity == "isf" ? 1 - below : below).to_double());
    if (row.right.exact() == 0) continue;
    x.scale = row.right.to_double();
    x.intervals.emplace_back(row.left.to_double(), x.scale);
    x.landmarks.insert(x.landmarks.end(), {row.left.to_double(), x.scale});
  }
  if (name == "gamma") return {{0}, {}, x.scale};
  probability.landmarks.push_back(1);
  if (hints_.contains("x")) x.landmarks.resize(2 * x.landmarks.size(), hints_.at("x"));
  x.intervals.emplace_back(-x.scale / 4, 2 * x.scale);
  return name == "probability" ? probability : x;
}

Points::Axis Points::ridge_axis(const std::string& name) const {
  const auto& options = model_.options;
  if (name == "row") return {.most = static_cast<int>(std::min(size_of(model_), long_list)), .least = 1};
  const double n = hints_.at("n"), rank = size_of(model_) < long_list ? rank_of(model_).to_double() : n;
  const bool has_width = options.contains("width"), allows_negative = model_.texts.contains("allow-negative");
  if (name == "n") {
    if (allows_negative && model_.quantity != "optimal") return {{n}, {{n, n}}};
    return {{rank, has_width ? model_.number("width").to_double() : rank}, {{0, 2 * rank}, {n / 2, 2 * n}}, rank};
  }
  const double factor = name == "lambda" ? n : 1;
  Axis ridge{{0}, {}, factor * (has_width ? model_.number("eta") : largest_eigenvalue(model_)).to_double()};
  if (!allows_negative) return ridge;
  // The least ridge is minus the lower edge of the sample covariance. Where that is not at hand, a guess must do.
  double least = -ridge.scale / 100;
  if (!has_width && size_of(model_) < long_list && !options.contains("covariance")) {
    Case sample{"covariance", "edges", options};
    sample.options["n"] = {Rational::from_double(n)};
    least = -factor * law_of(sample).edge(1).enclose(2 * Ball::default_bits).approximate();
  }
  ridge.landmarks.push_back(least);
  ridge.intervals = {{least, 0}, {0, ridge.scale}};
  return ridge;
}

std::vector<double> Points::draw(int rarity, double farthest) {
  constexpr double nearest = -16.5;  // less than an ulp
  const auto one_of = [&](const auto& list) { return list[draw_.integer(0, static_cast<int>(list.size()) - 1)]; };
  if (axes_.empty()) return {static_cast<double>(draw_.integer(0, static_cast<int>(quantity_->definition().rows) - 1))};
  std::vector<double> point;
  for (const Axis& axis : axes_) {
    if (axis.most > 0) {
      point.push_back(draw_.integer(axis.least, axis.most));
    } else if (draw_.one_in(rarity)) {
      const double place = one_of(axis.landmarks), sign = draw_.one_in(2) ? 1 : -1;
      point.push_back(place != 0        ? place + sign * place * draw_.decades(nearest, farthest)
                      : draw_.one_in(2) ? 0
                                        : axis.scale * draw_.decades(2 * nearest, 0));
    } else if (axis.intervals.empty()) {
      point.push_back(axis.scale * draw_.decades(-8, 4));
    } else {
      const auto [lower, upper] = one_of(axis.intervals);
      point.push_back(draw_.uniform(lower, upper));
    }
  }
  return point;
}

Case Points::at(std::span<const Rational> point) const {
  Case result = model_;
  for (std::size_t k = 0; k < axes_.size(); ++k) result.options[quantity_->coordinates()[k]] = {point[k]};
  return result;
}

}  // namespace rmtcert::campaign
