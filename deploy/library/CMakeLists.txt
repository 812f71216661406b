# The files by which pkg-config and CMake find libwinnow. Each finds the rest from its own place.
include(CMakePackageConfigHelpers)

set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/winnow)
write_basic_package_version_file(winnow-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT winnow NAMESPACE winnow:: FILE winnow-targets.cmake DESTINATION ${cmake_folder})
install(FILES winnow-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/winnow-config-version.cmake
        DESTINATION ${cmake_folder})

if(IS_ABSOLUTE ${CMAKE_INSTALL_LIBDIR})
  set(prefix ${CMAKE_INSTALL_PREFIX})
else()
  file(RELATIVE_PATH way_up /prefix/${CMAKE_INSTALL_LIBDIR}/pkgconfig /prefix)
  string(REGEX REPLACE "/$" "" prefix "\${pcfiledir}/${way_up}")
endif()
# An absolute folder takes the place of the prefix.
cmake_path(APPEND libdir "\${prefix}" ${CMAKE_INSTALL_LIBDIR})
cmake_path(APPEND includedir "\${prefix}" ${CMAKE_INSTALL_INCLUDEDIR})
configure_file(winnow.pc.in winnow.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/winnow.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
