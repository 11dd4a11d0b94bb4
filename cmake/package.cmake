# `cpack` makes a .deb. dpkg-shlibdeps finds what the executable needs; the list is what the headers and the static
# library need.
set(debian_depends "libboost1.81-dev | libboost-dev (>= 1.81)" libgmp-dev libmpfr-dev libmpc-dev libtbb-dev libfmt-dev
    libopenblas-dev)
if(RMTCERT_ARB_LIBRARY)
  list(APPEND debian_depends libflint-dev libflint-arb-dev)
else()
  list(APPEND debian_depends "libflint-dev (>= 3)")
endif()
list(JOIN debian_depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The rmtcert authors")
set(CPACK_PACKAGE_DESCRIPTION "Spectral laws of random features and sample covariances, and the error of ridge
regression, each with a proved enclosure. This package holds the command, the
C++ headers, the library and its CMake package.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "^${PROJECT_SOURCE_DIR}/(build[^/]*|dist)/")
include(CPack)
