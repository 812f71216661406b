file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(winnow_client OBJECT ${sources})
target_include_directories(winnow_client PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(winnow_client PRIVATE winnow_wire winnow_warnings)

# One object, with what it needs of our other libraries and only the public names left global, so
# that not even the static library can clash with a name of its host program.
set(sealed ${CMAKE_CURRENT_BINARY_DIR}/libwinnow.o)
add_custom_command(
  OUTPUT ${sealed}
  COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -o ${sealed} $<TARGET_OBJECTS:winnow_client>
          $<TARGET_FILE:winnow_wire> $<TARGET_FILE:winnow_base> $<TARGET_FILE:winnow_proto>
  COMMAND ${CMAKE_OBJCOPY} --wildcard "--keep-global-symbol=winnow_[a-z]*" ${sealed}
  DEPENDS winnow_client $<TARGET_OBJECTS:winnow_client> winnow_wire winnow_base winnow_proto
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(winnow_sealed DEPENDS ${sealed})

add_library(winnow_shared SHARED ${sealed})
add_library(winnow_static STATIC ${sealed})
set_target_properties(winnow_shared PROPERTIES VERSION ${PROJECT_VERSION}
                                               SOVERSION ${PROJECT_VERSION_MAJOR})
foreach(library winnow_shared winnow_static)
  add_dependencies(${library} winnow_sealed)
  set_target_properties(${library} PROPERTIES
                        OUTPUT_NAME winnow
                        LINKER_LANGUAGE C
                        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${library} PRIVATE $<BUILD_INTERFACE:PkgConfig::PROTOBUF_C>)
endforeach()

if(NOT WINNOW_SANITIZE)
  # So that the build fails if the library comes to need more than protobuf-c.
  target_link_options(winnow_shared PRIVATE LINKER:--no-undefined)
endif()
set_target_properties(winnow_shared PROPERTIES EXPORT_NAME winnow)
set_target_properties(winnow_static PROPERTIES EXPORT_NAME static)
install(TARGETS winnow_shared winnow_static EXPORT winnow
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/winnow TYPE INCLUDE)
