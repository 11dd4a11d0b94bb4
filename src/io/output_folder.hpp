// A set of files in a folder, which holds either all of the earlier run's or all of this one's.
#pragma once

#include <filesystem>
#include <map>

#include "io/notes.hpp"
#include "io/output_file.hpp"

namespace rmtcert::io {

class OutputFolder {
 public:
  /// `names` are all the files that any run may write. `index` is the one that every run writes, and in which it names
  /// the others in double quotes, as JSON does. Makes the folder, and takes it away again if nothing is committed.
  OutputFolder(const std::string& path, std::vector<std::string> names, std::string index);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  /// Of every file that a run may replace or remove, the index among them.
  [[nodiscard]] std::vector<std::string> paths() const;

  [[nodiscard]] std::ostream& open(const std::string& name);

  /// Publishes what was opened, and removes the other files of `names` that the earlier index lists. One that it does
  /// not list is the user's and stays. The notes tell of both.
  [[nodiscard]] Notes commit();

 private:
  void remove_made_folders();

  std::filesystem::path path_;
  std::vector<std::string> names_;
  std::string index_;
  std::vector<std::filesystem::path> made_;  ///< the innermost first
  std::map<std::string, OutputFile> files_;
};

}  // namespace rmtcert::io
