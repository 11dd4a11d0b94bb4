// What the tests of the readers and writers share.
#pragma once

#include <boost/test/unit_test.hpp>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "rmtcert/numeric/array.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::test {

/// The exact entries: `1 2; 3 4` for a matrix, and `1 2 3` for a list.
inline std::string show(const Array& array) {
  std::string text;
  for (std::size_t index = 0; index < array.size(); ++index) {
    if (index > 0) text += array.columns() > 1 && index % array.columns() == 0 ? "; " : " ";
    text += array[index].to_string();
  }
  return text;
}

inline boost::test_tools::predicate_result has(const std::string& text, const std::string& part) {
  boost::test_tools::predicate_result result(text.find(part) != std::string::npos);
  result.message() << "no \"" << part << "\" in: " << text;
  return result;
}

/// The message of the error that `action` throws.
template <class Error = InputError, class Action>
std::string refusal(Action action) {
  try {
    static_cast<void>(action());
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

inline std::string contents_of(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

/// A folder that lasts for one test.
class Scratch {
 public:
  Scratch() : folder_((std::filesystem::temp_directory_path() / "rmtcert-io-XXXXXX").string()) {
    BOOST_TEST_REQUIRE((::mkdtemp(folder_.data()) != nullptr));
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { std::filesystem::remove_all(folder_); }

  [[nodiscard]] std::string path(const std::string& name) const { return folder_ + "/" + name; }
  std::string write(const std::string& name, const std::string& contents) const {
    std::ofstream(path(name), std::ios::binary) << contents;
    return path(name);
  }
  [[nodiscard]] long file_count() const { return std::distance(std::filesystem::directory_iterator(folder_), {}); }

 private:
  std::string folder_;
};

}  // namespace rmtcert::test
