add_catch_tests(plot kit::plot kit::text)
