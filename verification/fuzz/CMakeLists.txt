# libFuzzer targets for our own parsers; `run` builds and runs them. This is a project of its own, for clang. It
# instruments only the parsers, and takes the rest from the libraries of an ordinary build in RMTCERT_BUILD.
cmake_minimum_required(VERSION 3.22)
file(GLOB fuzzers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_fuzzer.cpp)

if(TARGET rmtcert_tool)  # in the main project they are never built, but clang-tidy needs their compile commands
  add_library(fuzzer_sources OBJECT EXCLUDE_FROM_ALL entry.cpp picking.cpp ${fuzzers})
  rmtcert_own(fuzzer_sources)
  target_link_libraries(fuzzer_sources PRIVATE rmtcert_tool)
  return()
endif()

project(rmtcert_fuzz LANGUAGES CXX)
if(NOT CMAKE_CXX_COMPILER_ID MATCHES Clang)
  message(FATAL_ERROR "libFuzzer needs clang; verification/fuzz/run sets that up")
endif()
get_filename_component(root ${CMAKE_CURRENT_SOURCE_DIR}/../.. ABSOLUTE)
set(RMTCERT_BUILD ${root}/build CACHE PATH "A finished build of rmtcert")
set(RMTCERT_BUILD_CLI ON)
include(${root}/cmake/dependencies.cmake)

add_library(instrumented INTERFACE)
target_compile_features(instrumented INTERFACE cxx_std_20)
target_include_directories(instrumented INTERFACE ${root}/include ${root}/src)
target_compile_definitions(instrumented INTERFACE _GLIBCXX_ASSERTIONS)
target_compile_options(instrumented INTERFACE -O1 -gline-tables-only -ffp-contract=off
                       -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
# The libraries have a whole layer in one object, parsers included. The instrumented copy comes first, and is taken.
target_link_options(instrumented INTERFACE -fsanitize=fuzzer,address,undefined LINKER:--allow-multiple-definition)
target_link_libraries(instrumented INTERFACE ${RMTCERT_BUILD}/librmtcert_tool.a ${RMTCERT_BUILD}/librmtcert.a
                      rmtcert::arb Boost::headers Eigen3::Eigen TBB::tbb fmt::fmt nlohmann_json::nlohmann_json
                      rmtcert::file_formats LAPACK::LAPACK)

# Instruments the sources that match these patterns, as one file.
function(add_parser name)
  list(TRANSFORM ARGN PREPEND ${root}/)
  list(TRANSFORM ARGN APPEND .cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  list(FILTER sources EXCLUDE REGEX "/io/(.*_writer|formats|cpp_text|json|output_.*|temporary)\\.cpp$|_avx2")
  add_library(${name} OBJECT ${sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(${name} PRIVATE instrumented)
endfunction()

add_parser(common verification/fuzz/entry src/numeric/rational_parse)
add_parser(files src/io/* verification/fuzz/picking)
add_parser(idx verification/case-study/idx)
add_parser(syntax src/expression/*)
add_parser(equations src/systems/language/* src/systems/source src/systems/evaluation/tape src/systems/evaluation/machine)
list(APPEND matrix_parts algebra features inputs layout pencil reader symbols words)
list(TRANSFORM matrix_parts PREPEND src/laws/matrix/)
add_parser(matrices ${matrix_parts})
add_parser(network src/catalog/network)
add_parser(recheck src/app/recheck/*)
add_parser(arguments src/catalog/argument* src/catalog/system src/catalog/matrix)
add_library(json OBJECT ${root}/src/io/json.cpp)
target_link_libraries(json PRIVATE instrumented)

function(add_fuzzer name)
  add_executable(fuzz_${name} ${name}_fuzzer.cpp)
  target_link_libraries(fuzz_${name} PRIVATE common ${ARGN} instrumented)
endfunction()

add_fuzzer(number files)
add_fuzzer(list files)
add_fuzzer(table files)
add_fuzzer(numpy files)
add_fuzzer(idx files idx)
add_fuzzer(expression syntax)
add_fuzzer(solve syntax equations)
add_fuzzer(matrix syntax matrices)
add_fuzzer(network json network)
add_fuzzer(reference json recheck arguments)
