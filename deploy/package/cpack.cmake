# `cpack` in the build folder makes a .deb and a tarball.
set(WINNOW_PACKAGE_MAINTAINER "The winnow authors <winnow@example.invalid>" CACHE STRING
    "The Maintainer of the .deb")

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT ${WINNOW_PACKAGE_MAINTAINER})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "runs only the Java tests that a change can affect")
string(CONCAT CPACK_PACKAGE_DESCRIPTION
  "winnow records what each test depends on, and proves on bytecode which changes\n"
  "preserve behaviour, so that a refactoring reruns nothing. It works with Maven,\n"
  "Gradle, JUnit and TestNG, and needs no change to a build file.\n"
  "\n"
  "This package has the command, the daemon, the recorder, the C library with its\n"
  "headers, and systemd user units.")
string(TOLOWER winnow-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}
       CPACK_PACKAGE_FILE_NAME)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/finish-tree.cmake)
set(CPACK_WINNOW_BINDIR ${CMAKE_INSTALL_BINDIR})
set(CPACK_WINNOW_STRIP ${CMAKE_STRIP})
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/(\\.git$|\\.git/|build)" /target/ _cache/
                              /__pycache__/)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Loaded on demand by `winnow push` and `pull`, so dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libcurl4)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ca-certificates, git")
# The JDK is the project's choice, and often no package.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "default-jdk-headless, maven, libprotobuf-c-dev")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_LIST_DIR}/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

include(CPack)
