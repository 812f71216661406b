# NAME.c is the program fuzz_NAME. With WINNOW_FUZZ, libFuzzer drives it. Otherwise it replays its
# seeds and findings, as a test.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
list(FILTER support_sources EXCLUDE REGEX "/replay\\.c$")
add_library(winnow_fuzz_support STATIC ${support_sources})
target_include_directories(winnow_fuzz_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(winnow_fuzz_support PUBLIC winnow_select winnow_wire winnow_warnings)
target_compile_definitions(winnow_fuzz_support
                           PRIVATE SAMPLES_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/samples")

if(NOT WINNOW_FUZZ)
  add_library(winnow_fuzz_replay OBJECT support/replay.c)
  target_link_libraries(winnow_fuzz_replay PRIVATE winnow_fuzz_support)
  add_test(NAME fuzz_samples
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/samples/compile ${CMAKE_CURRENT_BINARY_DIR}/samples)
  set_tests_properties(fuzz_samples PROPERTIES FIXTURES_SETUP fuzz_samples)
endif()

file(GLOB targets CONFIGURE_DEPENDS *.c)
foreach(source ${targets})
  get_filename_component(name ${source} NAME_WE)
  add_executable(fuzz_${name} ${source})
  set_target_properties(fuzz_${name} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  if(WINNOW_FUZZ)
    target_link_libraries(fuzz_${name} PRIVATE winnow_fuzz_support -fsanitize=fuzzer)
  else()
    target_link_libraries(fuzz_${name} PRIVATE winnow_fuzz_replay winnow_fuzz_support)
    file(GLOB inputs CONFIGURE_DEPENDS seeds/${name}/* findings/${name}/*)
    add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${inputs})
    set_tests_properties(fuzz_${name} PROPERTIES FIXTURES_REQUIRED fuzz_samples)
  endif()
endforeach()
