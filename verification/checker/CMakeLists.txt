# The independent checker. It links GMP and a JSON parser, and nothing of the library.
find_library(RMTCERT_gmpxx_LIBRARY gmpxx REQUIRED)
find_path(RMTCERT_GMPXX_INCLUDE_DIR gmpxx.h REQUIRED)

add_library(independent_checker STATIC checker.cpp)
rmtcert_own(independent_checker)
target_compile_features(independent_checker PUBLIC cxx_std_20)
target_include_directories(independent_checker SYSTEM PUBLIC ${RMTCERT_GMPXX_INCLUDE_DIR})
target_link_libraries(independent_checker PUBLIC ${RMTCERT_gmpxx_LIBRARY} ${RMTCERT_gmp_LIBRARY}
                      PRIVATE nlohmann_json::nlohmann_json)

add_executable(rmtcert_checker main.cpp)
rmtcert_own(rmtcert_checker)
set_target_properties(rmtcert_checker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(rmtcert_checker PRIVATE independent_checker)

find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS unit_test_framework)
add_executable(test_checker checker_test.cpp)
rmtcert_own(test_checker)
target_compile_definitions(test_checker PRIVATE BOOST_TEST_DYN_LINK)
target_compile_options(test_checker PRIVATE -O0)
target_link_libraries(test_checker PRIVATE independent_checker Boost::unit_test_framework)
add_test(NAME checker COMMAND test_checker)
