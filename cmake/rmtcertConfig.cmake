# find_package(rmtcert) defines rmtcert::rmtcert. The library is static, so what it links is found here too.
include(CMakeFindDependencyMacro)
find_dependency(Boost 1.81 CONFIG)
find_dependency(TBB CONFIG)
find_dependency(fmt CONFIG)
find_dependency(LAPACK)

include("${CMAKE_CURRENT_LIST_DIR}/arb.cmake")
if(NOT TARGET rmtcert::arb)
  set(rmtcert_FOUND FALSE)
  set(rmtcert_NOT_FOUND_MESSAGE "${rmtcert_arb_failure}")
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/rmtcertTargets.cmake")
