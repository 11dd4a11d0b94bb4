// A check of a table in memory against an entry of the catalog: all of `--check` but its files.
//
//     TableCheck check(entry, arguments, table);
//     check.run([&](std::span<const io::Row> rows) { ... });
//     check.exit(), check.sections(), check.result(), check.page()
#pragma once

#include <functional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "app/check/request.hpp"
#include "app/command.hpp"

namespace rmtcert::app {

class TableCheck {
 public:
  /// `arguments` holds the model's options, any coordinates that are not columns, and any of `columns`, `given`,
  /// `rtol`, `atol`, `ulps`, `move` and `strict`. The table needs a `source` to be called by, `lines` (1, 2, ... will
  /// do) and its columns; it is not kept. Throws InputError.
  TableCheck(const catalog::Entry& entry, catalog::Arguments& arguments, const io::DataTable& table);

  /// The columns are the coordinates, annotations and true fields; `given`, or `given_FIELD` for each of several;
  /// `correct_digits`, `ulps`, `residual` if the quantity has one, and `verdict`.
  [[nodiscard]] const io::Heading& heading() const { return heading_; }
  [[nodiscard]] const CheckRequest& request() const { return request_; }

  /// Judges every row. `on_rows`, if given, gets them in order, a batch at a time. Throws InputError, with the
  /// line, for a point outside the domain. The functions below need this to have run.
  void run(const std::function<void(std::span<const io::Row>)>& on_rows = {});

  [[nodiscard]] const CheckResult& result() const { return result_; }
  [[nodiscard]] Exit exit() const;
  /// The outcome in one sentence.
  [[nodiscard]] std::string conclusion() const;
  /// `worst`, `summary` and `diagnosis`; for a table of probes, `regions` too.
  [[nodiscard]] std::vector<io::Section> sections() const;
  [[nodiscard]] report::Page page() const;

 private:
  [[nodiscard]] io::Row to_row(const CheckedRow& checked) const;
  [[nodiscard]] io::Section worst_section(std::size_t most) const;
  [[nodiscard]] io::Section region_section() const;
  [[nodiscard]] io::Section summary_section() const;
  [[nodiscard]] io::Section diagnosis_section() const;

  CheckRequest request_;
  std::vector<std::string> coordinates_;  ///< those that are shown
  catalog::Options options_;
  io::Heading heading_;
  CheckResult result_;
  std::string first_reason_;
  std::size_t sampled_rows_ = 0;  ///< the wrong rows for which only some of the rule's moves were excluded
  std::set<std::string> moves_tried_;
};

}  // namespace rmtcert::app
