file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/systems\\.cpp$")
add_executable(rmtcert_benchmark ${sources})
rmtcert_own(rmtcert_benchmark)
set_target_properties(rmtcert_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                                   UNITY_BUILD ${RMTCERT_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(rmtcert_benchmark PRIVATE rmtcert_tool)

add_executable(rmtcert_benchmark_systems systems.cpp)
rmtcert_own(rmtcert_benchmark_systems)
set_target_properties(rmtcert_benchmark_systems PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(rmtcert_benchmark_systems PRIVATE rmtcert)
add_dependencies(rmtcert_benchmark rmtcert_benchmark_systems)
