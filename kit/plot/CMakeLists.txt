add_part(kit plot axis_scale.cpp canvas.cpp contour.cpp describe.cpp geometry.cpp
                labels.cpp paint_svg.cpp paint_text.cpp scene.cpp)
target_link_libraries(kit_plot PRIVATE kit::text fmt::fmt)

# This library's compile time delays the first lesson; its run time is negligible.
target_compile_options(kit_plot PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(kit_plot PROPERTIES
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
