# A project outside lanefit that uses its library: the installed one, or one
# fetched from the repository that LANEFIT_GIT_URL names.
cmake_minimum_required(VERSION 3.25)
project(outside LANGUAGES CXX)

if(LANEFIT_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(lanefit GIT_REPOSITORY ${LANEFIT_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(lanefit)
else()
  find_package(lanefit REQUIRED)
endif()

add_executable(outside main.cpp)
target_link_libraries(outside PRIVATE lanefit::lanefit)
