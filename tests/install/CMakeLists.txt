# The routes that reuse this build. Those that compile the project again are run by hand: see tests/install/run.

# Never built: it gives clang-tidy the flags that a consumer has.
add_library(install_consumer OBJECT EXCLUDE_FROM_ALL consumer/main.cpp)
target_link_libraries(install_consumer PRIVATE rmtcert::rmtcert)

if(NOT RMTCERT_INSTALL OR NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

set(routes prefix)
# A .deb can name only libraries that Debian's packages hold.
if(EXISTS /etc/debian_version AND RMTCERT_flint_LIBRARY MATCHES "^/usr/lib/")
  list(APPEND routes deb)
endif()
foreach(route IN LISTS routes)
  add_test(NAME install_${route} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${route})
  rmtcert_share_build(install_${route})
endforeach()
