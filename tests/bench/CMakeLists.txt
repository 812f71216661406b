pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

add_executable(prove-bench prove.c)
set_target_properties(prove-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(prove-bench PRIVATE winnow_prove winnow_warnings PkgConfig::JANSSON)
