# Makes the target winnow_report, which holds the page of `winnow report` as `report_page`.
set(WINNOW_DAGRE "" CACHE PATH "A copy of @dagrejs/dagre: the folder with dist/dagre.min.js")

set(dagre_version 3.1.5)
set(dagre_sha256 dc352ee4e09d57d057d1770426dde7a3e5a736cbf6b82dda228e8abf5929df89)
string(CONCAT dagre_advice
  "Let npm fetch it, or unpack @dagrejs/dagre ${dagre_version} "
  "and name its folder with -DWINNOW_DAGRE=DIR.")

if(WINNOW_DAGRE)
  set(dagre ${WINNOW_DAGRE})
else()
  set(dagre_folder ${CMAKE_CURRENT_BINARY_DIR}/dagre-${dagre_version})
  npm_fetch(@dagrejs/dagre ${dagre_version} ${dagre_sha256} ${dagre_folder} "${dagre_advice}"
            PATTERNS package/dist/dagre.min.js package/dist/dagre.min.js.LEGAL.txt package/LICENSE)
  set(dagre ${dagre_folder}/package)
endif()
if(NOT EXISTS ${dagre}/dist/dagre.min.js)
  message(FATAL_ERROR "'${dagre}' has no dist/dagre.min.js.\n${dagre_advice}")
endif()

# Each module comes after those that it imports.
set(modules dom.js words.js list.js fuse.js simplify.js graph.js diff.js comparison.js legend.js
            detail.js files.js overview.js main.js)
set(page ${CMAKE_CURRENT_BINARY_DIR}/page.html)
add_custom_command(
  OUTPUT ${page}
  COMMAND ${CMAKE_COMMAND} -Ddagre=${dagre} "-Dmodules=${modules}" -Dpage=${page} -P bundle.cmake
  DEPENDS bundle.cmake page.html style.css ${modules}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)

add_library(winnow_report STATIC page.c)
set_source_files_properties(page.c PROPERTIES OBJECT_DEPENDS ${page}
                                              COMPILE_DEFINITIONS PAGE_FILE="${page}")
