include_guard()

# Leaves the files of a pinned npm package that match PATTERNS in `folder`/package, unless they are
# there. If that fails, it stops with the cause and with `advice`.
function(npm_fetch package version sha256 folder advice)
  if(EXISTS ${folder}/verified)
    return()
  endif()
  set(failure "Cannot get ${package} ${version}")
  find_program(WINNOW_NPM npm)
  if(NOT WINNOW_NPM)
    message(FATAL_ERROR "${failure}: npm is not installed.\n${advice}")
  endif()
  message(STATUS "Fetching ${package} ${version} with npm")
  file(MAKE_DIRECTORY ${folder})
  execute_process(
    COMMAND ${WINNOW_NPM} pack --prefer-offline --ignore-scripts --loglevel=error
            ${package}@${version}
    WORKING_DIRECTORY ${folder} TIMEOUT 300
    RESULT_VARIABLE status OUTPUT_QUIET ERROR_VARIABLE complaint)
  file(GLOB tarball ${folder}/*-${version}.tgz)
  if(NOT status EQUAL 0 OR NOT tarball)
    message(FATAL_ERROR "${failure}: `npm pack` failed (${status}).\n${complaint}\n${advice}")
  endif()
  file(SHA256 ${tarball} found)
  if(NOT found STREQUAL sha256)
    file(REMOVE ${tarball})
    message(FATAL_ERROR "${failure}: it has the SHA-256 ${found}, not ${sha256}.\n${advice}")
  endif()
  file(ARCHIVE_EXTRACT INPUT ${tarball} DESTINATION ${folder} ${ARGN})
  file(TOUCH ${folder}/verified)
endfunction()
