// Joins the quantities of a sweep's settings into one.
#include "catalog/sweep.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "catalog/sweep_filter.hpp"
#include "numeric/plain_double.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::catalog {
namespace {

using Setting = std::vector<Rational>;
using detail::FastValue;
using detail::QuantityDefinition;

/// No option or column can have this name.
constexpr std::string_view row_coordinate = "row number";

/// The quantity at each setting, made on demand. Safe on several threads.
class Parts {
 public:
  Parts(const Entry& entry, Arguments arguments, const Settings& settings)
      : make_(entry.make), arguments_(std::move(arguments)), swept_{settings.options} {
    arguments_.start_sweep();
  }

  /// `as_read` receives the arguments, if they had to be read.
  Quantity at(std::span<const Rational> point, Arguments* as_read = nullptr) {
    const Setting setting(point.begin(), point.begin() + std::ssize(swept_.options));
    const std::lock_guard lock(mutex_);
    if (const auto found = kept_.find(setting); found != kept_.end()) return found->second;
    std::optional<Quantity> made;
    Arguments read = swept_.apply(arguments_, setting, [&](Arguments& given) { made = make_(given); });
    if (as_read != nullptr) *as_read = std::move(read);
    // A list of rows is all kept: it was computed as it was made, and may depend on the settings before it.
    if (!made->coordinates().empty()) recent_.push_back(setting);
    if (recent_.size() > Arguments::most_kept) {
      kept_.erase(recent_.front());
      recent_.pop_front();
    }
    return kept_.emplace(setting, *made).first->second;
  }

 private:
  std::function<Quantity(Arguments&)> make_;
  Arguments arguments_;
  Settings swept_;
  std::mutex mutex_;
  std::map<Setting, Quantity> kept_;
  std::deque<Setting> recent_;
};

/// A problem may refer to its quantity, which the sweep does not keep for long.
detail::Problem owning(detail::Problem problem, const Quantity& owner) {
  problem.enclose = [owner, enclose = std::move(problem.enclose)](int bits) { return enclose(bits); };
  return problem;
}

/// Each function takes the setting from the front of its point, and hands the rest to that setting's part.
QuantityDefinition joined(const std::shared_ptr<Parts>& parts, const Settings& settings,
                          const QuantityDefinition& first) {
  const std::size_t width = settings.options.size();
  QuantityDefinition all{.name = first.name, .coordinates = settings.columns(), .fields = first.fields};
  all.coordinates.insert(all.coordinates.end(), first.coordinates.begin(), first.coordinates.end());
  if (first.coordinates.empty()) all.coordinates.emplace_back(row_coordinate);
  all.settings = width;
  all.part = [parts](std::span<const Rational> setting) { return parts->at(setting); };
  all.at = [=](const detail::Point& point) {
    Setting setting;
    for (const Real& x : std::span(point).first(width)) {
      if (x.exact() == nullptr) throw std::logic_error("a swept parameter must be exact");
      setting.push_back(*x.exact());
    }
    const Quantity part = parts->at(setting);
    return owning(part.definition().at({point.begin() + std::ssize(setting), point.end()}), part);
  };
  all.has_part_filters = first.has_filter();
  all.filter_scale = first.filter_scale;
  all.evidence_names = first.evidence_names;
  all.unknown_names = first.unknown_names;
  all.root_fields = first.root_fields;
  if (first.residual) {
    all.residual = [=](std::span<const Rational> point, auto claimed, int bits) {
      const Quantity part = parts->at(point);
      const auto& residual = part.definition().residual;
      return residual ? residual(point.subspan(width), claimed, bits) : Ball::indeterminate();
    };
  }
  for (std::size_t k = 0; k < first.annotations.size(); ++k) {
    all.annotations.push_back({first.annotations[k].name, [=](std::span<const Rational> point, auto accuracy) {
                                 return parts->at(point).definition().annotations.at(k).text(point.subspan(width),
                                                                                             accuracy);
                               }});
  }
  for (detail::Mistake mistake : first.mistakes) {
    mistake.predict = [=, message = mistake.message](std::span<const Rational> point, auto field, double parameter) {
      const Quantity part = parts->at(point);
      const auto& known = part.definition().mistakes;
      const auto same = std::ranges::find(known, message, &detail::Mistake::message);
      return same == known.end() ? std::vector<double>() : same->predict(point.subspan(width), field, parameter);
    };
    all.mistakes.push_back(std::move(mistake));
  }
  return all;
}

/// What the entry offers, given the arguments as its first setting read them.
std::optional<SweepFilter> offered_filter(Arguments first, const Settings& settings) {
  const auto* offer = std::any_cast<SweepFilterOffer>(&first.carried());
  return offer != nullptr ? (*offer)(first, settings.options) : std::nullopt;
}

bool is_accepted(const SweepFilter& filter, std::span<const Rational> setting) {
  std::vector<double> values;
  for (const Rational& value : setting) {
    const std::optional<double> binary = detail::as_plain_double(value);
    if (!binary) return false;
    values.push_back(*binary);
  }
  return filter.accepts(values);
}

/// The filter of whole points. It leaves a setting with many points to its own part, where they share their starts.
detail::Filter whole_filter(const SweepFilter& filter, const QuantityDefinition& all) {
  constexpr std::size_t many_points = 128;  // they repay the making of a part
  return [filter, width = all.settings, in = all.coordinates.size(), out = all.fields.size()](
             std::span<const FastValue> points, std::span<FastValue> fields) {
    const std::size_t count = points.size() / in;
    std::vector<std::size_t> rows;
    std::vector<double> settings, setting(width);
    std::vector<FastValue> rest;
    for (std::size_t first = 0, end = 0; first < count; first = end) {
      const auto leading = points.subspan(first * in, width);
      for (end = first + 1; end < count && std::ranges::equal(leading, points.subspan(end * in, width));) ++end;
      std::ranges::transform(leading, setting.begin(), &FastValue::high);
      const bool is_exact =
          std::ranges::all_of(leading, [](const FastValue& x) { return x.low == 0 && x.radius == 0; });
      if ((end - first >= many_points && !filter.takes_many_points) || !is_exact || !filter.accepts(setting)) continue;
      for (std::size_t row = first; row < end; ++row) {
        rows.push_back(row);
        settings.insert(settings.end(), setting.begin(), setting.end());
        std::ranges::copy(points.subspan(row * in + width, in - width), std::back_inserter(rest));
      }
    }
    if (rows.empty()) return;
    std::vector<FastValue> found(rows.size() * out);
    filter.run(settings, rest, found);
    for (std::size_t k = 0; k < rows.size(); ++k) std::copy_n(&found[k * out], out, &fields[rows[k] * out]);
  };
}

}  // namespace

Quantity swept_quantity(const Entry& entry, Arguments& arguments, const Settings& settings) {
  if (settings.options.empty()) return entry.make(arguments);
  const auto parts = std::make_shared<Parts>(entry, arguments, settings);
  QuantityDefinition all = joined(parts, settings, parts->at(settings[0], &arguments).definition());
  const std::optional<SweepFilter> filter = offered_filter(arguments, settings);
  if (filter) all.filter = whole_filter(*filter, all);
  SweepNotes notes;
  std::set<Setting> seen;
  for (std::size_t index = 0; index < settings.size(); ++index) {
    const auto setting = settings[index];
    if (index > 0 && std::ranges::equal(setting, settings[index - 1])) continue;
    if (index > 0 && filter && is_accepted(*filter, setting)) continue;
    if (!seen.emplace(setting.begin(), setting.end()).second) continue;
    detail::report_progress("settings", index, settings.size());
    const Quantity part = parts->at(setting);
    if (part.fields() != all.fields) throw InputError("the settings of a sweep must give the same fields");
    notes.add(settings.describe(setting), part.definition().notes);
  }
  all.notes = notes.all();
  return Quantity(std::move(all));
}

bool lists_rows(const Quantity& quantity) {
  return quantity.coordinates().empty() || quantity.coordinates().back() == row_coordinate;
}

std::vector<std::string> shown_coordinates(const Quantity& quantity) {
  std::vector<std::string> names = quantity.coordinates();
  std::erase(names, row_coordinate);
  return names;
}

Quantity part_at(const Quantity& quantity, std::span<const Rational> point) {
  const QuantityDefinition& definition = quantity.definition();
  return definition.settings == 0 ? quantity : definition.part(point.first(definition.settings));
}

}  // namespace rmtcert::catalog
