# The product links only the C library dynamically: the others' file names differ from one distribution's release to the
# next, and each would add to the hook's start. A library of which the system has no archive stays shared.
set(CMAKE_FIND_LIBRARY_SUFFIXES .a .so)
add_link_options(-static-libstdc++)

# Debian has no archives of these two, but their headers hold all their code. Compiling it once is far quicker than their
# header-only modes. The linker then finds no use for the shared libraries.
add_library(header_libraries OBJECT ${CMAKE_CURRENT_LIST_DIR}/header_libraries.cpp)
cmake_language(DEFER CALL target_link_libraries proofgate PRIVATE header_libraries)
