find_package(PkgConfig REQUIRED)

# proofgate_module(NAME [FLAT] [USES module...] [PACKAGES pkg-config-name...])
# Makes the library NAME from every source file below the calling folder. FLAT leaves its sub-folders out.
function(proofgate_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "FLAT" "" "USES;PACKAGES")
  if(arg_FLAT)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  else()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  endif()
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name} PUBLIC ${arg_USES})
  if(arg_PACKAGES)
    pkg_check_modules(${name}_packages REQUIRED IMPORTED_TARGET GLOBAL ${arg_PACKAGES})
    target_link_libraries(${name} PUBLIC PkgConfig::${name}_packages)
  endif()
  if(PROOFGATE_TESTS AND name STREQUAL "base")
    target_precompile_headers(base PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.hpp)
  elseif(PROOFGATE_TESTS)
    target_precompile_headers(${name} REUSE_FROM base)
  endif()
endfunction()

# proofgate_embed(TARGET SYMBOL FILE)
# Defines `const std::string_view proofgate::embedded::SYMBOL` as the bytes of FILE.
function(proofgate_embed target symbol file)
  cmake_path(ABSOLUTE_PATH file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(SIZE ${file} size)
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  set(output ${CMAKE_BINARY_DIR}/embedded/${symbol}.cc)
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include <string_view>
namespace proofgate::embedded {
extern const std::string_view @symbol@;
const std::string_view @symbol@{"@bytes@", @size@};
}
]])
  target_sources(${target} PRIVATE ${output})
endfunction()
