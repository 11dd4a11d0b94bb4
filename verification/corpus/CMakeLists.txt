# The stored corpus must pass `rmtcert recheck` and the independent checker; so must a fresh one, the latter.
file(STRINGS cases.txt names REGEX "^[a-z]")
list(TRANSFORM names REPLACE " .*" ".json")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS cases.txt)

add_test(NAME corpus_recheck COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/recheck $<TARGET_FILE:rmtcert_cli>)
add_test(NAME corpus_checker COMMAND rmtcert_checker ${names} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

add_test(NAME corpus_rebuild
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/rebuild $<TARGET_FILE:rmtcert_cli> ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME corpus_rebuilt_checker COMMAND rmtcert_checker ${names})
set_tests_properties(corpus_rebuild PROPERTIES FIXTURES_SETUP rebuilt_corpus)
set_tests_properties(corpus_rebuilt_checker PROPERTIES FIXTURES_REQUIRED rebuilt_corpus)
