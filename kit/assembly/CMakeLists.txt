add_part(kit assembly chains.cpp disassembly.cpp loops.cpp)
target_link_libraries(kit_assembly PRIVATE kit::program kit::text fmt::fmt)
