add_test(NAME launcher
  COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/launcher_test.sh
          $<TARGET_FILE:launcher> $<TARGET_FILE:01_notation>
          $<TARGET_FILE:02_vectorization> $<TARGET_FILE:04_need_for_speed>)
add_test(NAME learn
  COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/learn_test.sh
          ${PROJECT_SOURCE_DIR}/learn)

find_package(Python3 COMPONENTS Interpreter ${required_if_strict})
if(Python3_FOUND)
  add_test(NAME launcher_reader
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/reader_test.py
            $<TARGET_FILE:launcher> $<TARGET_FILE:01_notation>
            $<TARGET_FILE:02_vectorization>)
endif()

# Ninja and Make remember different things, so each is tried.
function(add_build_directory_test tool generator)
  find_program(LANEFIT_${tool} ${tool})
  if(LANEFIT_${tool})
    add_test(NAME learn_with_${tool}
      COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/build_directory_test.sh
              ${PROJECT_SOURCE_DIR} ${CMAKE_CXX_COMPILER} ${generator})
    set_tests_properties(learn_with_${tool} PROPERTIES LABELS slow)
  endif()
endfunction()
add_build_directory_test(ninja Ninja)
add_build_directory_test(make "Unix Makefiles")

if(TARGET lanefit-fit AND TARGET lanefit-check)
  add_test(NAME learn_packages
    COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/packages_test.sh
            ${PROJECT_SOURCE_DIR} $<TARGET_FILE:launcher> ${CMAKE_CXX_COMPILER}
            "-DCMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH}")
  set_tests_properties(learn_packages PROPERTIES LABELS slow)
endif()
