#include "app/listing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/plot.hpp"
#include "app/publication.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::app {
namespace {

constexpr std::size_t most_listed_settings = 1000;  // each is a simulation, whose rows are all held
constexpr std::size_t most_illustrated = 6;

void append_rows(std::vector<io::Row>& all, const std::vector<io::Row>& rows, std::span<const Rational> setting) {
  for (const io::Row& row : rows) {
    io::Row& longer = all.emplace_back(setting.begin(), setting.end());
    longer.insert(longer.end(), row.begin(), row.end());
  }
}

std::vector<std::string> after(std::vector<std::string> first, const std::vector<std::string>& second) {
  // A swept option may have the name of a result, as `size` might.
  for (std::string& name : first) name += std::ranges::count(second, name) > 0 ? "_given" : "";
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace

SweptListing::SweptListing(const catalog::ListingEntry& entry, catalog::Arguments& arguments)
    : usage_(entry.usage), settings_(catalog::Settings::given(entry.usage, arguments)) {
  if (settings_.size() > most_listed_settings) {
    throw InputError(fmt::format("this command sweeps at most {} settings", most_listed_settings));
  }
  const catalog::Arguments unread = arguments;
  for (std::size_t index = 0; index < settings_.size(); ++index) {
    catalog::Arguments read =
        settings_.apply(unread, settings_[index], [&](auto& given) { work_.push_back(entry.prepare(given)); });
    if (index == 0) arguments = std::move(read);
  }
  heading_ = heading_of(usage_, usage_.quantity, arguments, {}, {});
}

void SweptListing::join(const catalog::Listing& part, std::span<const Rational> setting) {
  joined_.columns = after(settings_.columns(), part.columns);
  append_rows(joined_.rows, part.rows, setting);
  joined_.sections.resize(part.sections.size());
  for (std::size_t k = 0; k < part.sections.size(); ++k) {
    io::Section& all = joined_.sections[k];
    all.name = part.sections[k].name;
    all.columns = after(settings_.columns(), part.sections[k].columns);
    all.is_list = part.sections[k].is_list || is_sweep();
    append_rows(all.rows, part.sections[k].rows, setting);
  }
  joined_.sample.insert(joined_.sample.end(), part.sample.begin(), part.sample.end());
  joined_.coordinates = setting.size() + part.coordinates;
  joined_.plotted = part.plotted;
}

void SweptListing::run() {
  catalog::SweepNotes notes;
  for (std::size_t index = 0; index < work_.size(); ++index) {
    if (is_sweep()) detail::report_progress("settings", index, work_.size());
    catalog::Listing part = std::exchange(work_[index], {})();
    notes.add(settings_.describe(settings_[index]), part.notes);
    join(part, settings_[index]);
    if (index < most_illustrated) illustrated_.push_back(std::move(part));
  }
  for (const std::string& note : notes.all()) heading_.notes.push_back(respelt(note, usage_.options));
  heading_.columns = joined_.columns;
}

report::Page SweptListing::page() const {
  report::Page page(fmt::format("rmtcert {} {}", usage_.model, usage_.quantity), usage_.summary);
  page.describe(heading_);
  if (is_sweep() && !joined_.plotted.empty()) {
    add_curves(page, {joined_.columns, joined_.rows, settings_.options.size(), joined_.coordinates, joined_.plotted});
  }
  for (std::size_t index = 0; index < illustrated_.size(); ++index) {
    const catalog::Listing& part = illustrated_[index];
    if (is_sweep()) page.heading("At " + settings_.describe(settings_[index]));
    if (part.illustrate) {
      part.illustrate(page, part);
    } else {
      page.table({part.columns, part.rows});
    }
  }
  if (illustrated_.size() < work_.size()) {
    page.paragraph(fmt::format("These are the first {} of {} settings. The command's own output has them all.",
                               illustrated_.size(), work_.size()));
  }
  return page;
}

}  // namespace rmtcert::app
