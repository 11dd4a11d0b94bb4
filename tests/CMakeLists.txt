# A folder with *_test.cpp files is one Boost.Test program, test_FOLDER. A folder with a CMakeLists.txt
# describes itself.
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS unit_test_framework)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
rmtcert_own(test_support)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC rmtcert Boost::unit_test_framework)
target_compile_definitions(test_support PUBLIC BOOST_TEST_DYN_LINK)
# Tests spend their time in the library, so their own code is compiled for speed of compilation.
target_compile_options(test_support PUBLIC -O0)

# Boost.Test's headers are most of a test's own compile time, so every program shares them, precompiled.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_executable(test_headers ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
rmtcert_own(test_headers)
target_link_libraries(test_headers PRIVATE test_support Eigen3::Eigen fmt::fmt)
target_precompile_headers(test_headers PRIVATE <boost/test/unit_test.hpp> <complex> <filesystem> <functional> <random>
                          <variant> <fmt/core.h> <rmtcert/numeric/complex_ball.hpp> <rmtcert/numeric/quantity.hpp>)

set(public_layers numeric expression activation population laws ridge network systems check testing)
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  elseif(sources)
    add_executable(test_${folder} ${sources})
    rmtcert_own(test_${folder})
    target_link_libraries(test_${folder} PRIVATE test_support Eigen3::Eigen fmt::fmt)
    target_precompile_headers(test_${folder} REUSE_FROM test_headers)
    if(NOT folder IN_LIST public_layers)
      target_link_libraries(test_${folder} PRIVATE rmtcert_command)
    endif()
    add_test(NAME ${folder} COMMAND test_${folder} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endif()
endforeach()
