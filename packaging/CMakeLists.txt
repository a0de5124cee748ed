include(GNUInstallDirs)

set(man_page ${CMAKE_CURRENT_BINARY_DIR}/proofgate.1)
add_custom_command(
  OUTPUT ${man_page}.gz
  COMMAND proofgate manual > ${man_page}
  COMMAND gzip --best --no-name --force ${man_page}
  DEPENDS proofgate)
add_custom_target(man_page ALL DEPENDS ${man_page}.gz)

install(TARGETS proofgate)
install(FILES ${man_page}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ../README.md TYPE DOC)
install(FILES ../LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY ../docs TYPE DOC)
# scripts/package collects them.
install(DIRECTORY ${CMAKE_BINARY_DIR}/licences TYPE DOC OPTIONAL)
install(FILES completions/proofgate.bash DESTINATION share/bash-completion/completions RENAME proofgate)
install(FILES completions/proofgate.fish DESTINATION share/fish/vendor_completions.d)
install(FILES completions/proofgate.zsh DESTINATION share/zsh/vendor-completions RENAME _proofgate)
install(FILES systemd/proofgate-server.service systemd/proofgate-worker.service DESTINATION lib/systemd/system)
install(FILES systemd/sysusers.conf DESTINATION lib/sysusers.d RENAME proofgate.conf)
install(FILES apparmor-profile DESTINATION share/proofgate)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Proofgate authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "verifies exact commits and gates AI agents' actions")
set(CPACK_PACKAGE_DESCRIPTION [[
Proofgate installs, builds and tests a git commit in an offline sandbox, and
decides whether an agent's action is what the user asked. It signs each answer.]])
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What dpkg-shlibdeps cannot see: the libraries that are loaded on first use, and the programs that are run.
# The later libcurl4t64 and libssl3t64 provide these names.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libcurl4, libexpat1, libpq5, libssl3, bubblewrap, ca-certificates, git, systemd-standalone-sysusers | systemd-sysusers")
# For the code under test: native addons need a compiler, and test runners call ps.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, make, procps, python3, python3-pip")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "postgresql")
file(GLOB CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA debian/*)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
include(CPack)
