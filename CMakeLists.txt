cmake_minimum_required(VERSION 3.22)
project(rmtcert VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "Proved values for the random-matrix equations of learning theory")

option(RMTCERT_BUILD_TESTS "Build the tests and the programs under verification/" ${PROJECT_IS_TOP_LEVEL})
option(RMTCERT_BUILD_CLI "Build the rmtcert executable" ${PROJECT_IS_TOP_LEVEL})
set(RMTCERT_BUILD_PYTHON AUTO CACHE STRING "Build the Python module: ON, OFF, or AUTO (with the tests, if Python is found)")
option(RMTCERT_INSTALL "Add the rules of cmake --install" ${PROJECT_IS_TOP_LEVEL})
option(RMTCERT_WERROR "Treat warnings as errors" OFF)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include(cmake/python.cmake)
if(RMTCERT_BUILD_TESTS OR rmtcert_has_python)
  set(RMTCERT_BUILD_CLI ON)
endif()
include(cmake/dependencies.cmake)

# Gives one of our own targets our warnings and our private headers. Nothing here reaches a user's targets.
# Error-free transformations need every product rounded by itself, hence -ffp-contract=off.
function(rmtcert_own target)
  target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow
                         -Wno-missing-field-initializers $<$<BOOL:${RMTCERT_WERROR}>:-Werror>)
  target_include_directories(${target} PRIVATE ${rmtcert_SOURCE_DIR}/src)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict)  # g++ 12 sees an overlap in std::string's own code
  endif()
  if(fmt_VERSION VERSION_GREATER_EQUAL 11)
    target_compile_definitions(${target} PRIVATE FMT_DEPRECATED_HEAVY_CORE)  # keeps fmt::format in <fmt/core.h>
  endif()
endfunction()

# Sets `variable` to the sources in these folders of src/.
function(rmtcert_layers variable)
  list(TRANSFORM ARGN REPLACE ".+" "${rmtcert_SOURCE_DIR}/src/\\0/*.cpp")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# The public library.
rmtcert_layers(public_sources numeric expression activation population laws ridge network systems check testing)
add_library(rmtcert STATIC ${public_sources})
add_library(rmtcert::rmtcert ALIAS rmtcert)
rmtcert_own(rmtcert)
target_compile_features(rmtcert PUBLIC cxx_std_20)
target_include_directories(rmtcert PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(rmtcert PUBLIC rmtcert::arb Boost::headers
                      PRIVATE $<BUILD_INTERFACE:Eigen3::Eigen> TBB::tbb fmt::fmt LAPACK::LAPACK)
set_source_files_properties(src/numeric/version.cpp PROPERTIES COMPILE_DEFINITIONS RMTCERT_VERSION="${PROJECT_VERSION}")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(src/laws/quartic/filter_kernel.cpp src/laws/quartic/filter_kernel_avx2.cpp
                              PROPERTIES COMPILE_DEFINITIONS RMTCERT_HAS_AVX2_KERNEL)
  set_source_files_properties(src/laws/quartic/filter_kernel_avx2.cpp PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma")
endif()

# The private layers, behind the executable and the Python module.
if(RMTCERT_BUILD_CLI)
  rmtcert_layers(private_sources io report catalog sampling verify app)
  add_library(rmtcert_tool STATIC ${private_sources})
  rmtcert_own(rmtcert_tool)
  target_link_libraries(rmtcert_tool PUBLIC rmtcert Eigen3::Eigen fmt::fmt nlohmann_json::nlohmann_json
                        rmtcert::file_formats LAPACK::LAPACK)

  rmtcert_layers(command_sources cli)
  add_library(rmtcert_command STATIC ${command_sources})
  rmtcert_own(rmtcert_command)
  target_link_libraries(rmtcert_command PUBLIC rmtcert_tool PRIVATE CLI11::CLI11)

  add_executable(rmtcert_cli src/main.cpp)
  rmtcert_own(rmtcert_cli)
  set_target_properties(rmtcert_cli PROPERTIES OUTPUT_NAME rmtcert INSTALL_RPATH_USE_LINK_PATH ON)
  target_link_libraries(rmtcert_cli PRIVATE rmtcert_command)
endif()

if(rmtcert_has_python)
  add_subdirectory(src/python)
endif()
if(RMTCERT_INSTALL)
  include(cmake/install.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/package.cmake)
  endif()
endif()

if(RMTCERT_BUILD_TESTS)
  enable_testing()
  include(cmake/testing.cmake)
  add_subdirectory(tests)
  file(GLOB programs CONFIGURE_DEPENDS verification/*/CMakeLists.txt)
  foreach(program IN LISTS programs)
    get_filename_component(folder ${program} DIRECTORY)
    add_subdirectory(${folder})
  endforeach()
endif()
