# What is installed beside the programs and libraries, and the packages of it all.
install(FILES package/copyright ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/README.md
        TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/proto DESTINATION ${CMAKE_INSTALL_DATADIR}/winnow
        FILES_MATCHING PATTERN *.proto)
install(DIRECTORY ci DESTINATION ${CMAKE_INSTALL_DOCDIR}/deploy)
install(FILES winnowd.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

add_subdirectory(library)
add_subdirectory(systemd)
include(package/cpack.cmake)
