add_catch_tests(variants lanefit::variants lanefit::lanefit)
