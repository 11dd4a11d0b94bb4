# Defines rmtcert::arb: FLINT 3, or FLINT 2 with Arb beside it, over MPC, MPFR and GMP.
if(TARGET rmtcert::arb)
  return()
endif()

find_path(RMTCERT_FLINT_INCLUDE_DIR flint/flint.h REQUIRED)
set(rmtcert_arb_includes ${RMTCERT_FLINT_INCLUDE_DIR})
set(rmtcert_arb_libraries)
if(NOT EXISTS ${RMTCERT_FLINT_INCLUDE_DIR}/flint/arb.h)
  find_path(RMTCERT_ARB_INCLUDE_DIR acb_calc.h REQUIRED)
  find_library(RMTCERT_ARB_LIBRARY NAMES flint-arb arb REQUIRED)
  list(APPEND rmtcert_arb_includes ${RMTCERT_ARB_INCLUDE_DIR})
  list(APPEND rmtcert_arb_libraries ${RMTCERT_ARB_LIBRARY})
endif()
foreach(name IN ITEMS flint mpc mpfr gmp)
  find_library(RMTCERT_${name}_LIBRARY ${name} REQUIRED)
  list(APPEND rmtcert_arb_libraries ${RMTCERT_${name}_LIBRARY})
endforeach()

add_library(rmtcert::arb INTERFACE IMPORTED GLOBAL)
set_target_properties(rmtcert::arb PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${rmtcert_arb_includes}"
                      INTERFACE_LINK_LIBRARIES "${rmtcert_arb_libraries}")
