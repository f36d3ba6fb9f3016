add_all_subdirectories()
if(NOT TARGET lanefit-fit)
  return()
endif()

# Given a file, lesson 20 does all that `fit` does.
foreach(program lanefit-fit 20_your_data)
  add_test(NAME command_${program}
    COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/fit_command.sh
            $<TARGET_FILE:${program}>)
endforeach()
add_test(NAME fit_homework
  COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/homework.sh $<TARGET_FILE:lanefit-fit>)
