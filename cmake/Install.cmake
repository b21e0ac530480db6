include(CMakePackageConfigHelpers)

# The program prints its own man page and completion scripts, from its table of options.
function(specdiff_printed topic file destination)
  add_custom_command(TARGET specdiff POST_BUILD COMMAND specdiff help ${topic} > ${PROJECT_BINARY_DIR}/${file})
  install(FILES ${PROJECT_BINARY_DIR}/${file} DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/${destination} ${ARGN})
endfunction()
specdiff_printed(man specdiff.1 man/man1)
specdiff_printed(bash specdiff.bash bash-completion/completions RENAME specdiff)
specdiff_printed(zsh specdiff.zsh zsh/vendor-completions RENAME _specdiff)

install(TARGETS libspecdiff EXPORT specdiff INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES include/specdiff.h TYPE INCLUDE)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/specdiff)
install(EXPORT specdiff NAMESPACE specdiff:: FILE specdiffConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(specdiffConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/specdiffConfigVersion.cmake DESTINATION ${package_folder})

# Paths count from the .pc file, so the prefix can be chosen when installing.
file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
configure_file(cmake/specdiff.pc.in specdiff.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/specdiff.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The specdiff authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Generates labelled transition systems from Promela, CSP# and DVE models,\nmatches two of them, and explains the difference with a line, a trace and a picture.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "graphviz, libopenblas0-serial")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "git, sqlite3")
include(CPack)
