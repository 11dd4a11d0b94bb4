#include "io/output_folder.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "io/file_contents.hpp"
#include "io/text.hpp"

namespace rmtcert::io {

OutputFolder::OutputFolder(const std::string& path, std::vector<std::string> names, std::string index)
    : path_(path), names_(std::move(names)), index_(std::move(index)) {
  std::erase(names_, index_);
  std::error_code error;
  for (auto folder = path_; folder.has_relative_path() && !exists(folder, error); folder = folder.parent_path()) {
    made_.push_back(folder);
  }
  create_directories(path_, error);
  if (!error) return;
  remove_made_folders();
  throw OutputError(fmt::format("cannot create the folder {}: {}", printable(path), error.message()));
}

OutputFolder::~OutputFolder() {
  files_.clear();
  remove_made_folders();
}

void OutputFolder::remove_made_folders() {
  for (const std::filesystem::path& folder : made_) ::rmdir(folder.c_str());  // which spares one that is not empty
}

std::vector<std::string> OutputFolder::paths() const {
  std::vector<std::string> all{path_ / index_};
  for (const std::string& name : names_) all.push_back(path_ / name);
  return all;
}

std::ostream& OutputFolder::open(const std::string& name) {
  return files_.try_emplace(name, path_ / name).first->second.stream();
}

Notes OutputFolder::commit() {
  std::error_code ignored;
  const std::filesystem::path index = path_ / index_;
  const std::string listed(is_regular_file(index, ignored) ? FileContents(index).bytes() : "");
  std::vector<OutputFile*> written;
  std::vector<std::string> stale;
  Notes notes;
  for (const std::string& name : names_) {
    const std::filesystem::path file = path_ / name;
    if (files_.contains(name)) {
      written.push_back(&files_.at(name));
    } else if (is_regular_file(file, ignored)) {
      const bool is_stale = listed.find('"' + name + '"') != std::string::npos;
      if (is_stale) stale.push_back(file);
      notes.push_back(printable(file.string()) + (is_stale ? ": removed, since it belonged to an earlier run."
                                                           : ": left as it was, and no part of this run's results."));
    }
  }
  written.push_back(&files_.at(index_));  // last, so that a folder with an index is always whole
  OutputFile::commit_together(written, stale);
  made_.clear();
  return notes;
}

}  // namespace rmtcert::io
