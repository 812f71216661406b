# find_package(winnow) gives the shared library as winnow::winnow and the static one as
# winnow::static. Only the latter needs protobuf-c's development files; ask for the component
# `static` to have that checked.
find_library(winnow_PROTOBUF_C_LIBRARY protobuf-c)
mark_as_advanced(winnow_PROTOBUF_C_LIBRARY)

set(winnow_shared_FOUND TRUE)
set(winnow_static_FOUND FALSE)
if(winnow_PROTOBUF_C_LIBRARY)
  set(winnow_static_FOUND TRUE)
endif()

foreach(winnow_component IN LISTS winnow_FIND_COMPONENTS)
  if(winnow_FIND_REQUIRED_${winnow_component} AND NOT winnow_${winnow_component}_FOUND)
    set(winnow_FOUND FALSE)
    string(CONCAT winnow_NOT_FOUND_MESSAGE "The component '${winnow_component}' is not available. "
           "There are 'shared', and 'static' if libprotobuf-c can be found.")
    return()
  endif()
endforeach()

include("${CMAKE_CURRENT_LIST_DIR}/winnow-targets.cmake")
if(winnow_static_FOUND)
  set_property(TARGET winnow::static PROPERTY INTERFACE_LINK_LIBRARIES
               "${winnow_PROTOBUF_C_LIBRARY}")
endif()
