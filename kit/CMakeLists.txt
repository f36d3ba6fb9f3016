add_all_subdirectories()
