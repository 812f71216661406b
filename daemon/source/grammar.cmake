# Makes the target winnow_java_grammar from the first of these: the folder WINNOW_JAVA_GRAMMAR, a
# system library, the pinned npm package.
set(WINNOW_JAVA_GRAMMAR "" CACHE PATH "A copy of tree-sitter-java: the folder with src/parser.c")

set(grammar_version 0.23.5)
set(grammar_sha256 6b6c1b62605f9d8bb80efd2ebe5951a87b182faafa3eeb67c460a667818551b6)

string(CONCAT grammar_advice
  "Install libtree-sitter-java, or let npm fetch it, or unpack tree-sitter-java "
  "${grammar_version} and name its folder with -DWINNOW_JAVA_GRAMMAR=DIR.")

function(grammar_compile folder)
  if(NOT EXISTS ${folder}/src/parser.c)
    message(FATAL_ERROR "'${folder}' has no src/parser.c.\n${grammar_advice}")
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
  npm_fetch(tree-sitter-java ${grammar_version} ${grammar_sha256} ${grammar_folder}
            "${grammar_advice}" PATTERNS package/src package/LICENSE)
  grammar_compile(${grammar_folder}/package)
endif()
