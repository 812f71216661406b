pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(CURL REQUIRED libcurl) # Its headers; the library is loaded on demand.
pkg_check_modules(EXPAT REQUIRED IMPORTED_TARGET expat)

file(GLOB s3_sources CONFIGURE_DEPENDS share/s3/*.c)
add_library(winnow_s3 STATIC ${s3_sources})
target_include_directories(winnow_s3 PUBLIC .)
target_include_directories(winnow_s3 SYSTEM PRIVATE ${CURL_INCLUDE_DIRS})
target_link_libraries(winnow_s3 PUBLIC winnow_wire
                                PRIVATE winnow_warnings PkgConfig::EXPAT ${CMAKE_DL_LIBS})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources ${s3_sources})
add_executable(winnow ${sources})
target_include_directories(winnow PRIVATE .)
target_link_libraries(winnow PRIVATE winnow_static winnow_wire winnow_report winnow_s3
                                     winnow_warnings PkgConfig::JANSSON Threads::Threads)
install(TARGETS winnow)

set(share ${PROJECT_BINARY_DIR}/share)
add_custom_command(
  TARGET winnow POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E make_directory ${share}/man/man1 ${share}/bash-completion/completions
          ${share}/zsh/site-functions
  COMMAND winnow manual ${share}/man/man1
  COMMAND winnow completion bash > ${share}/bash-completion/completions/winnow
  COMMAND winnow completion zsh > ${share}/zsh/site-functions/_winnow)
install(DIRECTORY ${share}/man ${share}/bash-completion ${share}/zsh TYPE DATA)

# `winnow run` looks for the recorder at this path from its own folder.
if(WINNOW_RECORDER)
  install(FILES ${PROJECT_BINARY_DIR}/share/winnow/winnow-agent.jar
                ${PROJECT_BINARY_DIR}/share/winnow/winnow-recorder.jar
          DESTINATION ${CMAKE_INSTALL_BINDIR}/../share/winnow)
endif()
