add_catch_tests(assembly kit::assembly)
