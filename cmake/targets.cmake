# How our own targets are compiled. Nothing here reaches a user's targets.

# Gives a target our warnings and our private headers.
# Error-free transformations need every product rounded by itself, hence -ffp-contract=off.
function(rmtcert_own target)
  target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow
                         -Wno-missing-field-initializers $<$<BOOL:${RMTCERT_WERROR}>:-Werror>)
  # The time goes to Arb, BLAS and kernels vectorised by hand, so the shorter build of -O2 is preferred to -O3.
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O2>)
  target_include_directories(${target} PRIVATE ${rmtcert_SOURCE_DIR}/src)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # In a unity build, g++ takes every source for a header, in which a local type as a member would be a mistake.
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict)  # g++ 12 sees an overlap in std::string's own code
  endif()
  if(fmt_VERSION VERSION_GREATER_EQUAL 11)
    target_compile_definitions(${target} PRIVATE FMT_DEPRECATED_HEAVY_CORE)  # keeps fmt::format in <fmt/core.h>
  endif()
endfunction()

# Adds a library of the sources in these folders of src/. In a unity build each folder is one file, so that its
# headers are parsed once; a source with flags of its own stays apart.
function(rmtcert_add_layers target type)
  add_library(${target} ${type})
  rmtcert_own(${target})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${RMTCERT_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
  foreach(layer IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${rmtcert_SOURCE_DIR}/src/${layer}/*.cpp)
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${layer})
  endforeach()
endfunction()
