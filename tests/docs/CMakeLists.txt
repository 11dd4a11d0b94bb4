if(rmtcert_has_python AND RMTCERT_INSTALL)
  rmtcert_add_pytest(docs)
endif()
