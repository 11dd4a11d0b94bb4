// The writer of each format, and the pieces that they share.
#pragma once

#include <functional>
#include <optional>

#include "io/table_writer.hpp"

namespace rmtcert::io {

[[nodiscard]] std::unique_ptr<TableWriter> make_text_writer(Heading heading, std::ostream& out);
[[nodiscard]] std::unique_ptr<TableWriter> make_csv_writer(Heading heading, std::ostream& out, std::ostream& aside);
[[nodiscard]] std::unique_ptr<TableWriter> make_json_writer(Heading heading, std::ostream& out);
[[nodiscard]] std::unique_ptr<TableWriter> make_cpp_writer(Heading heading, std::ostream& out, std::string_view path);

/// Sections as the table format shows them.
void write_text_sections(std::span<const Section> sections, const Accuracy& accuracy, std::ostream& out);
/// A cell as the table format shows it.
[[nodiscard]] std::string display_text(const Cell& cell, const Accuracy& accuracy);

/// A visitor of Cell, made of one function for each alternative.
template <class... Functions>
struct Overloaded : Functions... {
  using Functions::operator()...;
};
template <class... Functions>
Overloaded(Functions...) -> Overloaded<Functions...>;

/// The text of each row, computed on all threads.
[[nodiscard]] std::vector<std::string> format_rows(std::span<const Row> rows,
                                                   const std::function<std::string(const Row&)>& format);

/// The first Value of the worst status; null if the row has none.
[[nodiscard]] const Value* worst_value(const Row& row);
/// A Value's reason or note names a parameter as `max_bits`, in backticks. This has --max-bits in its place.
[[nodiscard]] std::string with_options(std::string remark);
/// The reasons and notes of a row's Values, each once; often empty.
[[nodiscard]] std::string remarks(const Row& row);

/// The double that equals x, if there is one.
[[nodiscard]] std::optional<double> as_binary64(const Rational& x);
/// `0x1.8p-3`, for a finite x.
[[nodiscard]] std::string hex_text(double x);

struct Bounds {
  std::string lower;
  std::string upper;
};
/// Rounded outward to the digits that the ball has, at least four and at most `most_digits` if that is more.
/// They are `-inf` and `inf` if it is not finite.
[[nodiscard]] Bounds outward_bounds(const Ball& ball, int most_digits = 0);

}  // namespace rmtcert::io
