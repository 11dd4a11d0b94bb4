#pragma once

#include <filesystem>

#include "study.hpp"

namespace rmtcert::case_study {

/// Writes report.html and report.json in a folder that exists.
void write_reports(const Study& study, const std::filesystem::path& folder);

}  // namespace rmtcert::case_study
