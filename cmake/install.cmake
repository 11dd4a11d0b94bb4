# The executable, the headers, the library, and a CMake package that names no absolute path.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/rmtcert)
install(TARGETS rmtcert EXPORT rmtcertTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/rmtcert TYPE INCLUDE)
install(EXPORT rmtcertTargets NAMESPACE rmtcert:: DESTINATION ${package_dir})
# A program written against one release works with every later one.
write_basic_package_version_file(rmtcertConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/rmtcertConfig.cmake cmake/arb.cmake ${PROJECT_BINARY_DIR}/rmtcertConfigVersion.cmake
        DESTINATION ${package_dir})

set(doc_dir ${CMAKE_INSTALL_DATAROOTDIR}/doc/rmtcert)
install(FILES LICENSE DESTINATION ${doc_dir} RENAME copyright)
install(FILES README.md DESTINATION ${doc_dir} OPTIONAL)
install(DIRECTORY docs DESTINATION ${doc_dir})
if(RMTCERT_BUILD_CLI)
  install(TARGETS rmtcert_cli)
endif()
