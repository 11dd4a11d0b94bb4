#include "laws/scaled.hpp"

#include "laws/problems.hpp"
#include "numeric/memo.hpp"

namespace rmtcert::detail {
namespace {

class ScaledModel final : public LawModel {
 public:
  ScaledModel(ModelPointer model, Rational factor) : model_(std::move(model)), factor_(std::move(factor)) {}

  Transform enclose_stieltjes(const Real& x, const Rational& imag, int bits) const override {
    Transform transform = model_->enclose_stieltjes(x / factor_, imag / factor_, bits);
    transform.g = transform.g / Ball(factor_, bits);
    return transform;
  }
  Enclosure enclose_cdf(const Real& x, int bits) const override { return model_->enclose_cdf(x / factor_, bits); }

  bool is_nonnegative() const override { return model_->is_nonnegative(); }
  std::optional<Rational> atom() const override { return model_->atom(); }
  std::optional<Singularity> singularity_at(const Rational& x) const override {
    std::optional<Singularity> singularity = model_->singularity_at(x / factor_);
    if (singularity && singularity->density.infinity == 0 && !singularity->density.ball.is_zero()) {
      singularity->density = {.ball = singularity->density.ball / Ball(factor_, singularity->density.ball.bits())};
    }
    return singularity;
  }

  const Support& support(int max_bits) const override {
    return support_.get(0, [&] {
      Support support = model_->support(max_bits);
      for (Atom& each : support.atoms) each.position *= factor_;
      for (Bulk& bulk : support.bulks) bulk = {bulk.left * factor_, bulk.right * factor_, bulk.mass};
      if (support.scale_of_zero) *support.scale_of_zero *= factor_;
      return support;
    });
  }

  long input_bits() const override { return model_->input_bits() + factor_.height_bits(); }
  std::vector<std::string> notes() const override { return model_->notes(); }

 private:
  ModelPointer model_;
  Rational factor_;
  Memo<Support> support_;
};

struct ScaledLaw : Law {
  ScaledLaw(const Law& law, const Rational& factor) : Law(std::make_shared<const ScaledModel>(law.model(), factor)) {}
};

}  // namespace

Law scaled(const Law& law, const Rational& factor) { return ScaledLaw(law, factor); }

}  // namespace rmtcert::detail
