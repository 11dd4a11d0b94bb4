add_library(case_study_parts STATIC findings.cpp idx.cpp images.cpp network.cpp report.cpp study.cpp)
rmtcert_own(case_study_parts)
target_link_libraries(case_study_parts PUBLIC rmtcert_tool)
# Lets the compiler vectorise the square roots of the training loop.
set_source_files_properties(network.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-math-errno")

add_executable(case_study main.cpp)
rmtcert_own(case_study)
set_target_properties(case_study PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(case_study PRIVATE case_study_parts)

add_executable(test_case_study idx_test.cpp study_test.cpp)
rmtcert_own(test_case_study)
target_link_libraries(test_case_study PRIVATE case_study_parts test_support)
add_test(NAME case_study COMMAND test_case_study WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
