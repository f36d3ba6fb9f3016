# A starter is its solution with the lines between "Your code starts here" and
# "Your code ends here" taken out.
#
#   cmake -D INTO=DIR -P starters.cmake      writes the starters that the
#                                            directory lacks
#   cmake -P starters.cmake                  fails unless lessons/exercises
#                                            holds exactly those starters
#
# The second is for CI alone: a learner's checkout is meant to differ.
cmake_minimum_required(VERSION 3.25)

cmake_path(SET exercises NORMALIZE
  "${CMAKE_CURRENT_LIST_DIR}/../../lessons/exercises")
file(GLOB solutions "${exercises}/solutions/*.cpp")
if(NOT solutions)
  message(FATAL_ERROR "${exercises}/solutions holds no solutions")
endif()

foreach(solution IN LISTS solutions)
  cmake_path(GET solution FILENAME name)
  file(READ "${solution}" solved)
  string(REGEX REPLACE
    "(// Your code starts here[.]\n).*(  // Your code ends here[.])"
    "\\1  todo();  // replace this line\n\\2" starter "${solved}")
  if(starter STREQUAL solved)
    message(FATAL_ERROR "${solution} does not mark where the answer is")
  endif()

  if(NOT DEFINED INTO)
    file(READ "${exercises}/${name}" shipped)
    if(NOT shipped STREQUAL starter)
      message(SEND_ERROR "${name} is not its solution without the answer")
    endif()
  elseif(NOT EXISTS "${INTO}/${name}")
    file(WRITE "${INTO}/${name}" "${starter}")
  endif()
endforeach()
