add_test(NAME asm
  COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/asm_test.sh $<TARGET_FILE:lanefit-asm>
          "$<CONFIG> ${CMAKE_CXX_FLAGS}")
set_tests_properties(asm PROPERTIES SKIP_RETURN_CODE 77)
