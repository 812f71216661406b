# Not under CMAKE_INSTALL_LIBDIR: systemd looks neither in lib64 nor in a multiarch folder.
set(units lib/systemd/user)
install(FILES winnowd.socket DESTINATION ${units})

# The service names the daemon by its path, and the prefix may be given only when installing.
install(CODE "
  set(source [[${CMAKE_CURRENT_SOURCE_DIR}]])
  set(scratch [[${CMAKE_CURRENT_BINARY_DIR}]])
  set(bindir [[${CMAKE_INSTALL_BINDIR}]])
  set(units [[${units}]])")
install(SCRIPT install-service.cmake)
