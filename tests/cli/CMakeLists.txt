if(rmtcert_has_python)
  rmtcert_add_pytest(cli)
endif()

# A translation unit that includes our headers must not compile with -ffast-math.
add_test(NAME fast_math_is_refused COMMAND ${CMAKE_CXX_COMPILER} -ffast-math -E -x c++ -o /dev/null
         ${PROJECT_SOURCE_DIR}/include/rmtcert/numeric/config.hpp)
set_tests_properties(fast_math_is_refused PROPERTIES PASS_REGULAR_EXPRESSION "needs IEEE 754 arithmetic")
