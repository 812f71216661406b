pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(winnow_test_support STATIC ${support_sources})
target_include_directories(winnow_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(winnow_test_support PUBLIC winnow_base winnow_warnings PkgConfig::CMOCKA)

# LAYER/NAME_test.c is the program LAYER_NAME_test, linked with that layer and the folder's helpers.
file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.c)
foreach(test ${tests})
  get_filename_component(layer ${test} DIRECTORY)
  get_filename_component(name ${test} NAME_WE)
  file(GLOB helpers CONFIGURE_DEPENDS ${layer}/*.c)
  list(FILTER helpers EXCLUDE REGEX "_test\\.c$")
  add_executable(${layer}_${name} ${test} ${helpers})
  set_target_properties(${layer}_${name} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${layer}_${name} PRIVATE winnow_${layer} winnow_test_support)
  add_test(NAME ${layer}_${name} COMMAND ${layer}_${name})
endforeach()

foreach(test refactor_cases_test refactor_types_test)
  target_compile_definitions(${test} PRIVATE PROJECT_FOLDER="${PROJECT_SOURCE_DIR}"
                             CASES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/refactor/cases")
endforeach()

# The end-to-end tests build this for themselves. Here it gets warnings, and the linter its flags.
add_library(library_client OBJECT ../e2e/library/client.c)
target_include_directories(library_client PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(library_client PRIVATE winnow_warnings)
