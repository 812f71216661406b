# Makes the library winnow_NAME of the current folder's sources. USES are the earlier layers whose
# types its headers show; LIBRARIES are known to this layer alone.
function(winnow_layer name)
  cmake_parse_arguments(LAYER "" "" "USES;LIBRARIES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  add_library(winnow_${name} STATIC ${sources})
  target_include_directories(winnow_${name} PUBLIC ${PROJECT_SOURCE_DIR}/daemon)
  list(TRANSFORM LAYER_USES PREPEND winnow_)
  target_link_libraries(winnow_${name} PUBLIC ${LAYER_USES}
                                       PRIVATE winnow_warnings ${LAYER_LIBRARIES})
endfunction()

foreach(layer base model classfile source change refactor prove graph store select server)
  add_subdirectory(${layer})
endforeach()
