#include "catalog/catalog.hpp"

namespace rmtcert::catalog {

std::vector<LawFamily> covariance_families() { return {}; }

}  // namespace rmtcert::catalog
