#include "catalog/catalog.hpp"

namespace rmtcert::catalog {

std::vector<Entry> ridge_entries() { return {}; }

}  // namespace rmtcert::catalog
