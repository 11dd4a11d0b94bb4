// .npy and .npz files, with the arrays and columns that are picked from them. A changed archive fails its checksum, so
// .npy files that stand end to end are also packed into a sound one.
#include <zip.h>

#include "fuzzer.hpp"
#include "io/npy.hpp"
#include "io/npz.hpp"

namespace rmtcert::fuzz {
namespace {

std::string pack_arrays(std::string_view arrays) {
  zip_source_t* const buffer = zip_source_buffer_create(nullptr, 0, 0, nullptr);
  zip_t* const archive = zip_open_from_source(buffer, ZIP_TRUNCATE, nullptr);
  zip_source_keep(buffer);
  for (const char* name : {"x.npy", "z.npy", "y.npy"}) {
    const std::string_view array = arrays.substr(0, arrays.find(io::npy_magic, 1));
    if (array.empty()) break;
    const zip_int64_t index = zip_file_add(archive, name, zip_source_buffer(archive, array.data(), array.size(), 0), 0);
    zip_set_file_compression(archive, index, ZIP_CM_STORE, 0);
    arrays.remove_prefix(array.size());
  }
  zip_stat_t whole{};
  require(zip_close(archive) == 0 && zip_source_stat(buffer, &whole) == 0 && zip_source_open(buffer) == 0);
  std::string bytes(whole.size, '\0');
  zip_source_read(buffer, bytes.data(), bytes.size());
  zip_source_free(buffer);
  return bytes;
}

}  // namespace

void exercise(std::string_view input) {
  Picking file(input);
  if (!file.contents.starts_with(io::npy_magic) && !io::is_zip(file.contents)) return;
  if (!io::is_zip(file.contents) && file.contents.find(io::npy_magic, 1) != std::string::npos) {
    file.contents = pack_arrays(file.contents);
  }
  file.read();
}

}  // namespace rmtcert::fuzz
