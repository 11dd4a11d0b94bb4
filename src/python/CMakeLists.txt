# The extension module. In a build tree, python/ holds the whole package, to be put on PYTHONPATH.
rmtcert_add_layers(rmtcert_bindings OBJECT python)
target_link_libraries(rmtcert_bindings PUBLIC rmtcert_tool PRIVATE pybind11::headers Python::Module)
set_target_properties(rmtcert_bindings PROPERTIES CXX_VISIBILITY_PRESET hidden)
set(rmtcert_python_files ${CMAKE_CURRENT_SOURCE_DIR}/rmtcert CACHE INTERNAL "")

# Builds the package as FOLDER/rmtcert, from the bindings and any further sources.
function(rmtcert_add_package target folder)
  Python_add_library(${target} MODULE WITH_SOABI ${ARGN})
  target_link_libraries(${target} PRIVATE rmtcert_bindings)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY $<1:${folder}/rmtcert>
                        INSTALL_RPATH_USE_LINK_PATH ON)
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL)
  endif()
  file(MAKE_DIRECTORY ${folder}/rmtcert/bin)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${rmtcert_python_files} ${rmtcert_python_files}/*.*)
  foreach(name IN LISTS files)
    file(CREATE_LINK ${rmtcert_python_files}/${name} ${folder}/rmtcert/${name} SYMBOLIC)
  endforeach()
  file(CREATE_LINK ${rmtcert_BINARY_DIR}/rmtcert ${folder}/rmtcert/bin/rmtcert SYMBOLIC)
endfunction()

rmtcert_add_package(rmtcert_python ${PROJECT_BINARY_DIR}/python)
if(SKBUILD)
  install(TARGETS rmtcert_python LIBRARY DESTINATION rmtcert)
  install(TARGETS rmtcert_cli RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR})
  install(TARGETS rmtcert_cli RUNTIME DESTINATION rmtcert/bin)  # for `python -m rmtcert`
endif()
