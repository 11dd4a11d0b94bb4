#include "catalog/catalog.hpp"

namespace rmtcert::catalog {

std::vector<Entry> activation_entries() { return {}; }

}  // namespace rmtcert::catalog
