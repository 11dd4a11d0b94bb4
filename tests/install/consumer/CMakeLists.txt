# A user's project. With -Drepository=URL it fetches rmtcert; otherwise it finds an installed one.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)
enable_testing()

if(repository)
  include(FetchContent)
  FetchContent_Declare(rmtcert GIT_REPOSITORY ${repository} GIT_TAG ${commit})
  FetchContent_MakeAvailable(rmtcert)
else()
  find_package(rmtcert 0.1 REQUIRED)
endif()

add_executable(app main.cpp)
target_link_libraries(app PRIVATE rmtcert::rmtcert)
# main.cpp has code that rmtcert's own warnings would refuse.
target_compile_options(app PRIVATE -Werror)
