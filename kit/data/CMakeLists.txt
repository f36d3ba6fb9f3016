# Ames is compiled in, so a lesson runs from any directory with no file to find.
set(csv ${PROJECT_SOURCE_DIR}/lessons/data/ames.csv)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${csv})
file(READ ${csv} text)
file(CONFIGURE OUTPUT ames.inc CONTENT "R\"(@text@)\"" @ONLY)

add_part(kit data datasets.cpp)
target_include_directories(kit_data PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(kit_data PUBLIC lanefit::core)
