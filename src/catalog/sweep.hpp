// A sweep: one entry of the catalog at many settings of its numbers. The settings become the leading coordinates of
// a single Quantity, so tables, checks, plots and Python need to know little more of them.
#pragma once

#include <optional>
#include <span>

#include "catalog/catalog.hpp"

namespace rmtcert::catalog {

/// The swept options, and a value of each for every setting.
struct Settings {
  std::vector<std::string> options;
  std::vector<Rational> values;  ///< setting by setting; a setting may recur

  /// Every combination of the numbers that were given as lists, with the first typed as the outer loop.
  [[nodiscard]] static Settings given(const Usage& usage, Arguments& arguments);

  /// With nothing swept there is one setting, which is empty.
  [[nodiscard]] std::size_t size() const { return options.empty() ? 1 : values.size() / options.size(); }
  [[nodiscard]] std::span<const Rational> operator[](std::size_t index) const {
    return std::span(values).subspan(index * options.size(), options.size());
  }
  [[nodiscard]] std::vector<std::string> columns() const;
  /// `phi = 1, psi = 1/2`
  [[nodiscard]] std::string describe(std::span<const Rational> setting) const;

  /// Runs `read` on a copy of the arguments that has this setting, and returns the copy, in whose parameters the
  /// setting is not recorded. An InputError is passed on with the setting before its message.
  Arguments apply(Arguments arguments, std::span<const Rational> setting,
                  const std::function<void(Arguments&)>& read) const;
};

/// Gathers the notes of the settings. One that does not hold at all of them says where it does.
class SweepNotes {
 public:
  void add(const std::string& setting, const std::vector<std::string>& notes);
  [[nodiscard]] std::vector<std::string> all() const;

 private:
  struct Note {
    std::string text;
    std::string first_setting;
    std::size_t settings = 0;
  };
  std::vector<Note> notes_;
  std::size_t settings_ = 0;
  bool has_dropped_ = false;
};

/// The entry's quantity at each of these settings, which are made and checked here, in order. With nothing swept it
/// is the entry's own. If that has no coordinates, the number of a row within its setting becomes the last one.
/// `arguments` are left as the first setting read them.
[[nodiscard]] Quantity swept_quantity(const Entry& entry, Arguments& arguments, const Settings& settings);

/// The points of such a quantity end with the number of a row, which no output shows.
[[nodiscard]] bool lists_rows(const Quantity& quantity);
/// Its coordinates, but for that one.
[[nodiscard]] std::vector<std::string> shown_coordinates(const Quantity& quantity);
/// The quantity at the setting with which this point begins; with nothing swept, the quantity itself.
[[nodiscard]] Quantity part_at(const Quantity& quantity, std::span<const Rational> point);

}  // namespace rmtcert::catalog
