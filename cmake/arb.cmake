# Defines rmtcert::arb: FLINT 3, or FLINT 2 with Arb beside it, over MPC, MPFR and GMP. If any is missing it sets
# rmtcert_arb_failure instead. The installed package reads this file too.
if(TARGET rmtcert::arb)
  return()
endif()

find_path(RMTCERT_FLINT_INCLUDE_DIR flint/flint.h)
set(rmtcert_arb_includes ${RMTCERT_FLINT_INCLUDE_DIR})
set(rmtcert_arb_libraries)
if(NOT EXISTS ${RMTCERT_FLINT_INCLUDE_DIR}/flint/arb.h)
  find_path(RMTCERT_ARB_INCLUDE_DIR acb_calc.h)
  find_library(RMTCERT_ARB_LIBRARY NAMES flint-arb arb)
  list(APPEND rmtcert_arb_includes ${RMTCERT_ARB_INCLUDE_DIR})
  list(APPEND rmtcert_arb_libraries ${RMTCERT_ARB_LIBRARY})
endif()
foreach(rmtcert_name IN ITEMS flint mpc mpfr gmp)
  find_library(RMTCERT_${rmtcert_name}_LIBRARY ${rmtcert_name})
  list(APPEND rmtcert_arb_libraries ${RMTCERT_${rmtcert_name}_LIBRARY})
endforeach()

set(rmtcert_arb_missing ${rmtcert_arb_includes} ${rmtcert_arb_libraries})
list(FILTER rmtcert_arb_missing INCLUDE REGEX "-NOTFOUND$")
if(rmtcert_arb_missing)
  set(rmtcert_arb_failure "rmtcert needs FLINT 3 (or FLINT 2 and Arb 2.23), MPC, MPFR and GMP: ${rmtcert_arb_missing}")
  return()
endif()

add_library(rmtcert::arb INTERFACE IMPORTED GLOBAL)
set_target_properties(rmtcert::arb PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${rmtcert_arb_includes}"
                      INTERFACE_LINK_LIBRARIES "${rmtcert_arb_libraries}")
