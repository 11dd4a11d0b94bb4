# Planting takes too long for every test run, but the lists must keep matching the code.
find_package(Python3 3.11 COMPONENTS Interpreter)
if(Python3_FOUND)
  add_test(NAME fault_lists COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/plant.py --dry-run)
endif()
