pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(winnow ${sources})
target_link_libraries(winnow PRIVATE winnow_static winnow_wire winnow_warnings PkgConfig::JANSSON)
install(TARGETS winnow)

# `winnow run` looks for the recorder at this path from its own folder.
if(WINNOW_RECORDER)
  install(FILES ${PROJECT_BINARY_DIR}/share/winnow/winnow-agent.jar
                ${PROJECT_BINARY_DIR}/share/winnow/winnow-recorder.jar
          DESTINATION ${CMAKE_INSTALL_BINDIR}/../share/winnow)
endif()
