# Installs winnowd.service from `source` in `units`, with the path of the daemon in `bindir`.
# The prefix has lost its last slash, so "/" is empty here.
get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
cmake_path(APPEND daemon "${prefix}" "${bindir}" winnowd)
string(REPLACE "%" "%%" daemon "${daemon}")

file(READ "${source}/winnowd.service" unit)
string(REPLACE "ExecStart=winnowd" "ExecStart=\"${daemon}\"" unit "${unit}")

# In a folder of its own, since several installations of one build may run at once.
string(MD5 name "$ENV{DESTDIR}${prefix}")
file(WRITE "${scratch}/${name}/winnowd.service" "${unit}")
file(INSTALL "${scratch}/${name}/winnowd.service" DESTINATION "${CMAKE_INSTALL_PREFIX}/${units}"
     FILE_PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
file(REMOVE_RECURSE "${scratch}/${name}")
