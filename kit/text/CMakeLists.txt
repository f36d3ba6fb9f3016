add_part(kit text ascii.cpp numbers.cpp text.cpp)
target_link_libraries(kit_text PRIVATE fmt::fmt Utf8proc::Utf8proc)
# The first lesson waits for it to compile.
target_compile_options(kit_text PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(kit_text PROPERTIES
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
