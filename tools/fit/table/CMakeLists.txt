if(NOT FastFloat_FOUND OR NOT LibCsv_FOUND)
  return()
endif()

add_part(fit table cell.cpp column_builder.cpp date.cpp header.cpp layout.cpp
                   lines.cpp reader.cpp records.cpp rows.cpp totals.cpp)
target_link_libraries(fit_table PUBLIC lanefit::core kit::text fmt::fmt
  PRIVATE FastFloat::fast_float LibCsv::LibCsv Threads::Threads)
