find_program(MAVEN mvn REQUIRED)

set(jars ${PROJECT_BINARY_DIR}/share/winnow)
set(work ${CMAKE_CURRENT_BINARY_DIR}/maven)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/main/*)

add_custom_command(
  OUTPUT ${jars}/winnow-agent.jar ${jars}/winnow-recorder.jar
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${work}
  COMMAND ${MAVEN} --batch-mode --quiet -f ${CMAKE_CURRENT_SOURCE_DIR}/pom.xml
          -Dwinnow.build=${work} -Dmaven.test.skip package
  COMMAND ${CMAKE_COMMAND} -E make_directory ${jars}
  COMMAND ${CMAKE_COMMAND} -E copy ${work}/winnow-agent.jar ${work}/winnow-recorder.jar ${jars}
  DEPENDS pom.xml ${sources}
  COMMENT "Building the recorder")
configure_file(src/main/gradle/winnow.init.gradle ${jars}/winnow.init.gradle COPYONLY)
install(FILES ${jars}/winnow.init.gradle DESTINATION ${CMAKE_INSTALL_BINDIR}/../share/winnow)
add_custom_target(recorder ALL DEPENDS ${jars}/winnow-agent.jar ${jars}/winnow-recorder.jar)
