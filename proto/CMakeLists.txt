pkg_check_modules(PROTOBUF_C REQUIRED IMPORTED_TARGET GLOBAL libprotobuf-c)
find_program(PROTOC_C protoc-c REQUIRED)

file(GLOB schemas CONFIGURE_DEPENDS *.proto)
foreach(schema ${schemas})
  get_filename_component(name ${schema} NAME_WE)
  list(APPEND generated ${CMAKE_CURRENT_BINARY_DIR}/${name}.pb-c.c
                        ${CMAKE_CURRENT_BINARY_DIR}/${name}.pb-c.h)
endforeach()
add_custom_command(
  OUTPUT ${generated}
  COMMAND ${PROTOC_C} --c_out=${CMAKE_CURRENT_BINARY_DIR} -I${CMAKE_CURRENT_SOURCE_DIR} ${schemas}
  DEPENDS ${schemas})

add_library(winnow_proto STATIC ${generated})
target_include_directories(winnow_proto SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(winnow_proto PUBLIC PkgConfig::PROTOBUF_C)
