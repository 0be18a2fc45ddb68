# `cmake --install`, and the packages that `cpack` makes of it. Lessons and fonts are in the binary.
include(GNUInstallDirs)
if(WIN32)
  set(CMAKE_INSTALL_BINDIR .)
  set(CMAKE_INSTALL_DOCDIR .)
endif()

install(TARGETS glassbox RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR})
install(FILES packaging/README.txt third_party/NOTICES.txt DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME LICENSE.txt)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

string(TOLOWER ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_SYSTEM_NAME)
set(CPACK_PACKAGE_CONTACT "The Glassbox contributors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Interactive sandbox for learning OpenGL")
set(CPACK_PACKAGE_DESCRIPTION
  "Guided lessons in which every step of the pipeline can be seen and changed,
and which explain why a picture is wrong.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_GENERATOR ZIP)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  install(FILES packaging/glassbox.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES packaging/glassbox.svg
    DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)

  # An archive cannot ask for other packages, so it carries the libraries that a desktop may lack.
  set(carried ${CMAKE_INSTALL_LIBDIR}/glassbox)
  set_target_properties(glassbox PROPERTIES INSTALL_RPATH $ORIGIN/../${carried})
  install(TARGETS glassbox RUNTIME_DEPENDENCY_SET needed COMPONENT libraries EXCLUDE_FROM_ALL)
  install(RUNTIME_DEPENDENCY_SET needed
    PRE_INCLUDE_REGEXES "^lib(glfw|fmt|toml|md4c|minizip|utf8proc|imgui)" PRE_EXCLUDE_REGEXES .
    LIBRARY DESTINATION ${carried} COMPONENT libraries EXCLUDE_FROM_ALL)
  set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/package_contents.cmake)

  set(CPACK_GENERATOR TGZ)
  if(EXISTS /etc/debian_version)
    list(APPEND CPACK_GENERATOR DEB)
  endif()
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION education)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # These are loaded at run time, where dpkg-shlibdeps cannot see them.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libgl1-mesa-dri")
endif()

include(CPack)
