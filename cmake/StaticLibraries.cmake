# The product links only the C library dynamically: the others' file names differ from one distribution's release to the
# next, and each would add to the hook's start. A library of which the system has no archive stays shared.
set(CMAKE_FIND_LIBRARY_SUFFIXES .a .so)

# Debian has no archives of fmt and toml++, but their headers hold all their code. Compiling it once is far quicker than
# their header-only modes. The linker then finds no use for the shared libraries.
add_library(static_parts OBJECT cmake/header_libraries.cpp cmake/arc4random.cpp)
target_link_options(static_parts INTERFACE -static-libstdc++ LINKER:--wrap=arc4random)
cmake_language(DEFER CALL target_link_libraries proofgate PRIVATE static_parts)
