add_catch_tests(text kit::text)
