# Makes the target winnow_java_grammar from the first of these: the folder WINNOW_JAVA_GRAMMAR, a
# system library, the pinned npm package.
set(WINNOW_JAVA_GRAMMAR "" CACHE PATH "A copy of tree-sitter-java: the folder with src/parser.c")

set(grammar_version 0.23.5)
set(grammar_sha256 6b6c1b62605f9d8bb80efd2ebe5951a87b182faafa3eeb67c460a667818551b6)

function(grammar_fail cause)
  message(FATAL_ERROR
    "Cannot get the Java grammar: ${cause}\n"
    "Install libtree-sitter-java, or let npm fetch it, or unpack tree-sitter-java "
    "${grammar_version} and name its folder with -DWINNOW_JAVA_GRAMMAR=DIR.")
endfunction()

# Leaves the package in `folder`/package.
function(grammar_fetch folder)
  find_program(WINNOW_NPM npm)
  if(NOT WINNOW_NPM)
    grammar_fail("there is no system copy, and npm is not installed.")
  endif()
  message(STATUS "Fetching tree-sitter-java ${grammar_version} with npm")
  file(MAKE_DIRECTORY ${folder})
  execute_process(
    COMMAND ${WINNOW_NPM} pack --prefer-offline --ignore-scripts --loglevel=error
            tree-sitter-java@${grammar_version}
    WORKING_DIRECTORY ${folder} TIMEOUT 300
    RESULT_VARIABLE status OUTPUT_QUIET ERROR_VARIABLE complaint)
  set(tarball ${folder}/tree-sitter-java-${grammar_version}.tgz)
  if(NOT status EQUAL 0 OR NOT EXISTS ${tarball})
    grammar_fail("`npm pack` failed (${status}).\n${complaint}")
  endif()
  file(SHA256 ${tarball} found)
  if(NOT found STREQUAL grammar_sha256)
    file(REMOVE ${tarball})
    grammar_fail("the npm package has the SHA-256 ${found}, not ${grammar_sha256}.")
  endif()
  file(ARCHIVE_EXTRACT INPUT ${tarball} DESTINATION ${folder} PATTERNS package/src package/LICENSE)
  file(TOUCH ${folder}/verified)
endfunction()

function(grammar_compile folder)
  if(NOT EXISTS ${folder}/src/parser.c)
    grammar_fail("'${folder}' has no src/parser.c.")
  endif()
  add_library(winnow_java_grammar STATIC ${folder}/src/parser.c)
  target_include_directories(winnow_java_grammar PRIVATE ${folder}/src)
  set_target_properties(winnow_java_grammar PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

find_library(WINNOW_SYSTEM_JAVA_GRAMMAR tree-sitter-java)
if(WINNOW_JAVA_GRAMMAR)
  grammar_compile(${WINNOW_JAVA_GRAMMAR})
elseif(WINNOW_SYSTEM_JAVA_GRAMMAR)
  add_library(winnow_java_grammar INTERFACE)
  target_link_libraries(winnow_java_grammar INTERFACE ${WINNOW_SYSTEM_JAVA_GRAMMAR})
else()
  set(grammar_folder ${CMAKE_CURRENT_BINARY_DIR}/grammar-${grammar_version})
  if(NOT EXISTS ${grammar_folder}/verified)
    grammar_fetch(${grammar_folder})
  endif()
  grammar_compile(${grammar_folder}/package)
endif()
