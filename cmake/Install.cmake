# What `cmake --install` and CPack deliver.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS lanefit_core lanefit_full EXPORT lanefitTargets
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY kernels/include/ TYPE INCLUDE)

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/lanefit)
install(EXPORT lanefitTargets NAMESPACE lanefit:: DESTINATION ${package_directory})
write_basic_package_version_file(lanefitConfigVersion.cmake
  COMPATIBILITY SameMajorVersion)
install(FILES
  cmake/lanefitConfig.cmake
  ${PROJECT_BINARY_DIR}/lanefitConfigVersion.cmake
  DESTINATION ${package_directory})
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(LANEFIT_COURSE)
  # The programs find one another by relative paths, so they keep the layout
  # of the build directory. Data and excerpts are compiled into them.
  set(home ${CMAKE_INSTALL_LIBEXECDIR}/lanefit)
  function(install_existing_targets directory)
    foreach(target IN LISTS ARGN)
      if(TARGET ${target})
        install(TARGETS ${target} DESTINATION ${home}/${directory})
      endif()
    endforeach()
  endfunction()

  get_directory_property(lessons DIRECTORY lessons BUILDSYSTEM_TARGETS)
  install_existing_targets(. launcher)
  install_existing_targets(lessons ${lessons})
  get_directory_property(benchmarks DIRECTORY bench BUILDSYSTEM_TARGETS)
  install_existing_targets(bench ${benchmarks})
  install(FILES ${PROJECT_BINARY_DIR}/bench/programs.txt DESTINATION ${home}/bench)
  install_existing_targets(programs
    lanefit-asm lanefit-bench lanefit-book lanefit-check lanefit-fit)
  install_existing_targets(programs/workers
    lanefit_worker compiler_worker eigen_worker openblas_worker)
  if(TARGET lanefit-bench)
    install(DIRECTORY ${PROJECT_BINARY_DIR}/programs/workers/
      DESTINATION ${home}/programs/workers
      FILES_MATCHING PATTERN *.py PATTERN __pycache__ EXCLUDE)
  endif()
  install(FILES lessons/data/ames.csv lessons/data/README.md
    DESTINATION ${CMAKE_INSTALL_DATADIR}/lanefit)

  file(RELATIVE_PATH launcher ${CMAKE_INSTALL_FULL_BINDIR}
    ${CMAKE_INSTALL_FULL_LIBEXECDIR}/lanefit/lanefit)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/installed)
  file(CREATE_LINK ${launcher} ${PROJECT_BINARY_DIR}/installed/lanefit SYMBOLIC)
  install(FILES ${PROJECT_BINARY_DIR}/installed/lanefit TYPE BIN)
endif()

set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_FILE_NAME
  lanefit-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
include(CPack)
