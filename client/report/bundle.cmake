# Writes `page`: page.html with the style, the layout library and the `modules` inside it.
# The modules share one scope there, so no two may declare the same name.
file(READ page.html html)
file(READ style.css style)

file(READ ${dagre}/LICENSE licence)
file(READ ${dagre}/dist/dagre.min.js library)
string(REGEX REPLACE "\n//# sourceMappingURL=[^\n]*" "" library "${library}")

set(script "")
foreach(module IN LISTS modules)
  file(READ ${module} source)
  string(REGEX REPLACE "\nimport [^;]*;" "" source "\n${source}")
  string(REPLACE "\nexport " "\n" source "${source}")
  string(APPEND script "${source}")
endforeach()

string(REPLACE "/* STYLE */" "${style}" html "${html}")
string(REPLACE "/* LIBRARY */" "/* dagre and graphlib\n\n${licence}*/\n${library}" html "${html}")
string(REPLACE "/* SCRIPT */" "${script}" html "${html}")
file(WRITE ${page} "${html}")
