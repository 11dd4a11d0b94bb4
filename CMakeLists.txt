cmake_minimum_required(VERSION 3.22)
project(rmtcert VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "Proved values for the random-matrix equations of learning theory")

option(RMTCERT_BUILD_TESTS "Build the tests and the programs under verification/" ${PROJECT_IS_TOP_LEVEL})
option(RMTCERT_BUILD_CLI "Build the rmtcert executable" ${PROJECT_IS_TOP_LEVEL})
set(RMTCERT_BUILD_PYTHON AUTO CACHE STRING "Build the Python module: ON, OFF, or AUTO (with the tests, if Python is found)")
option(RMTCERT_INSTALL "Add the rules of cmake --install" ${PROJECT_IS_TOP_LEVEL})
option(RMTCERT_UNITY_BUILD "Compile each layer as one file: quicker from clean, and slower after an edit" ON)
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

include(cmake/targets.cmake)

# The public library.
rmtcert_add_layers(rmtcert STATIC numeric expression activation population laws ridge network systems check
                   report study testing)
add_library(rmtcert::rmtcert ALIAS rmtcert)
target_compile_features(rmtcert PUBLIC cxx_std_20)
target_include_directories(rmtcert PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(rmtcert PUBLIC rmtcert::arb Boost::headers
                      PRIVATE $<BUILD_INTERFACE:Eigen3::Eigen> TBB::tbb fmt::fmt LAPACK::LAPACK)
set_source_files_properties(src/numeric/version.cpp PROPERTIES COMPILE_DEFINITIONS RMTCERT_VERSION="${PROJECT_VERSION}")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  file(GLOB_RECURSE avx2_sources CONFIGURE_DEPENDS src/*_avx2.cpp)
  set_source_files_properties(${avx2_sources} PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma;-O2")
  set_source_files_properties(src/numeric/fast_matrix_avx512.cpp PROPERTIES COMPILE_OPTIONS "-mavx512f;-O2")
endif()

# The private layers, behind the executable and the Python module.
if(RMTCERT_BUILD_CLI)
  rmtcert_add_layers(rmtcert_tool STATIC io catalog sampling verify app)
  target_link_libraries(rmtcert_tool PUBLIC rmtcert Eigen3::Eigen fmt::fmt nlohmann_json::nlohmann_json
                        rmtcert::file_formats LAPACK::LAPACK)

  rmtcert_add_layers(rmtcert_command STATIC cli)
  target_link_libraries(rmtcert_command PUBLIC rmtcert_tool PRIVATE CLI11::CLI11)
  target_compile_options(rmtcert_command PRIVATE -O0)  # it only parses the command line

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
