add_catch_tests(page kit::page kit::data)
embed_excerpts(page_tests own ${CMAKE_CURRENT_SOURCE_DIR}/excerpts_test.cpp)
