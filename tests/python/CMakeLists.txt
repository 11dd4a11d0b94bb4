if(rmtcert_has_python)
  rmtcert_add_pytest(python)
endif()
