# CPack runs this on the installed tree, before it packs it.

function(set_daemon_path root path)
  set(file ${root}/lib/systemd/user/winnowd.service)
  file(READ ${file} unit)
  string(REGEX REPLACE "\nExecStart=[^\n]*" "\nExecStart=${path}" unit "${unit}")
  file(WRITE ${file} "${unit}")
endfunction()

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(write_changelog file)
  string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
  file(WRITE ${file} "winnow (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
                     "  * See the git history for the changes in this version.\n\n"
                     " -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")
endfunction()

function(follow_debian_policy root)
  file(GLOB pages ${root}/share/man/man1/*.1)
  write_changelog(${root}/share/doc/winnow/changelog)
  run(gzip --best --no-name ${pages} ${root}/share/doc/winnow/changelog)
  # Debian's zsh looks in site-functions only under /usr/local.
  file(RENAME ${root}/share/zsh/site-functions ${root}/share/zsh/vendor-completions)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/lintian-overrides
                 ${root}/share/lintian/overrides/winnow COPYONLY)
endfunction()

set(root ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
if(NOT CPACK_INSTALL_CMAKE_PROJECTS)
  return() # A package of the sources.
elseif(CPACK_GENERATOR STREQUAL "DEB")
  set_daemon_path(${root} ${CPACK_PACKAGING_INSTALL_PREFIX}/${CPACK_WINNOW_BINDIR}/winnowd)
  follow_debian_policy(${root})
else()
  # An archive may be unpacked anywhere. %Y is the folder of the unit's file.
  set_daemon_path(${root} %Y/../../../${CPACK_WINNOW_BINDIR}/winnowd)
endif()
# CPack strips only programs and shared libraries.
file(GLOB_RECURSE archive ${root}/libwinnow.a)
run(${CPACK_WINNOW_STRIP} --strip-debug ${archive})
# Whatever the umask of the build was.
run(chmod -R u+w,go-w,a+rX ${root})
