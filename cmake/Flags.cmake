set(CMAKE_CXX_FLAGS_RELEASE "-O2 -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2 -fstack-protector-strong")

add_compile_options(-Wall -Wextra -Wshadow)
if(PROOFGATE_TESTS)
  add_compile_options(-Werror)
else()
  # A newer compiler's warning must not stop a user's build. scripts/test fails on those that this keeps, and so needs
  # no second build with -Werror.
  set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE "\"${CMAKE_CURRENT_LIST_DIR}/keep-warnings\" <OBJECT>")
endif()
# Designated initializers leave members at their defaults on purpose.
add_compile_options(-Wno-missing-field-initializers)
add_compile_definitions(_GLIBCXX_ASSERTIONS JSON_USE_IMPLICIT_CONVERSIONS=0)
add_link_options(LINKER:--as-needed LINKER:-z,relro)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # g++ 12 raises these inside libstdc++'s own string and optional code (GCC bugs 105329 and 80635).
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
  # From 13, it takes any reference that a function returns to point into a temporary argument, as in member(json, "key").
  add_compile_options(-Wno-dangling-reference)
  # A unity build includes source files, which g++ then takes for headers.
  add_compile_options(-Wno-subobject-linkage)
else()
  # clang reports libstdc++ 12's own use of get_temporary_buffer in every stable_sort.
  add_compile_options(-Wno-deprecated-declarations)
endif()

if(PROOFGATE_TESTS)
  add_link_options(-fuse-ld=mold)
endif()
if(PROOFGATE_SANITIZE)
  add_compile_options(-gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
