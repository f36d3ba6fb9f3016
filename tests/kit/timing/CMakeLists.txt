add_catch_tests(timing kit::timing)
