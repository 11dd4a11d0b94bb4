# Lets a test find this build's executable and module, and compile a project of its own with the same tools.
function(rmtcert_share_build test)
  cmake_path(GET CMAKE_COMMAND PARENT_PATH cmake_folder)
  cmake_path(CONVERT "${CMAKE_PREFIX_PATH}" TO_NATIVE_PATH_LIST prefixes)
  set_property(TEST ${test} PROPERTY ENVIRONMENT
               "RMTCERT_BUILD_DIR=${PROJECT_BINARY_DIR}" "PYTHONPATH=${PROJECT_BINARY_DIR}/python"
               "PYTHONDONTWRITEBYTECODE=1" "CMAKE_GENERATOR=${CMAKE_GENERATOR}" "CXX=${CMAKE_CXX_COMPILER}"
               "CXXFLAGS=${CMAKE_CXX_FLAGS}" "LDFLAGS=${CMAKE_EXE_LINKER_FLAGS}")
  set_property(TEST ${test} PROPERTY ENVIRONMENT_MODIFICATION
               "PATH=path_list_append:${cmake_folder}" "PATH=path_list_prepend:${PROJECT_BINARY_DIR}")
  if(prefixes)
    set_property(TEST ${test} APPEND PROPERTY ENVIRONMENT_MODIFICATION "CMAKE_PREFIX_PATH=path_list_prepend:${prefixes}")
  endif()
endfunction()

# Runs the pytest files of the current folder as one test.
function(rmtcert_add_pytest test)
  add_test(NAME ${test} COMMAND ${Python_EXECUTABLE} -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR})
  rmtcert_share_build(${test})
endfunction()
