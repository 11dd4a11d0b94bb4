add_executable(rmtcert_races EXCLUDE_FROM_ALL races.cpp)
rmtcert_own(rmtcert_races)
set_target_properties(rmtcert_races PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(rmtcert_races PRIVATE rmtcert)
target_link_options(rmtcert_races PRIVATE LINKER:--allow-multiple-definition)  # its parallel_for comes first
