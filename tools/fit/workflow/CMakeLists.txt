if(NOT TARGET fit::table OR NOT nlohmann_json_FOUND)
  return()
endif()

add_part(fit workflow columns.cpp dates.cpp design.cpp files.cpp diagnostics.cpp
         fit.cpp independence.cpp json.cpp column_roles.cpp missing_values.cpp
         names.cpp outliers.cpp powers.cpp predictions.cpp problem.cpp
         selection.cpp solvers.cpp)
target_link_libraries(fit_workflow
  PUBLIC lanefit::lanefit fit::table
  PRIVATE nlohmann_json::nlohmann_json)
