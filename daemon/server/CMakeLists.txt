add_subdirectory(wire)

pkg_check_modules(LIBUV REQUIRED IMPORTED_TARGET libuv)
winnow_layer(server USES wire select LIBRARIES PkgConfig::LIBUV)

add_executable(winnowd main.c)
target_link_libraries(winnowd PRIVATE winnow_server winnow_warnings)
install(TARGETS winnowd)
