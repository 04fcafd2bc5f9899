# A project of someone else's that uses the library: fetched if SANDTABLE_URL is given, or else found.
cmake_minimum_required(VERSION 3.21)
project(example C)

if(SANDTABLE_URL)
  include(FetchContent)
  FetchContent_Declare(sandtable GIT_REPOSITORY ${SANDTABLE_URL} GIT_TAG ${SANDTABLE_COMMIT})
  FetchContent_MakeAvailable(sandtable)
else()
  find_package(sandtable 0.1 REQUIRED)
endif()

add_executable(example example.c)
target_link_libraries(example PRIVATE sandtable::sandtable)
