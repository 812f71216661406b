pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

add_executable(prove-bench prove.c)
set_target_properties(prove-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(prove-bench PRIVATE winnow_prove winnow_warnings PkgConfig::JANSSON)

file(GLOB scale_sources CONFIGURE_DEPENDS scale/*.c)
add_executable(scale-bench ${scale_sources})
set_target_properties(scale-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(scale-bench PRIVATE winnow_static winnow_wire winnow_graph winnow_warnings
                                          Threads::Threads)
