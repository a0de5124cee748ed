# The library web_files defines what src/http/web_files.hpp declares.
set(output ${CMAKE_CURRENT_BINARY_DIR}/web_files.cc)

if(PROOFGATE_SANITIZE)
  # No unit test opens a page, so that build needs no Node.
  file(CONFIGURE OUTPUT ${output} CONTENT [[
#include "http/web_files.hpp"
std::span<const proofgate::http::WebFile> proofgate::http::web_files() { return {}; }
]])
else()
  set(installed ${CMAKE_CURRENT_SOURCE_DIR}/node_modules/.package-lock.json)
  add_custom_command(
    OUTPUT ${installed}
    COMMAND npm ci --ignore-scripts --include=optional --no-audit --no-fund --loglevel=error 1>&2
    DEPENDS package-lock.json
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Installing the web interface's packages")

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*)
  add_custom_command(
    OUTPUT ${output}
    COMMAND node node_modules/vite/bin/vite.js build --logLevel warn --outDir ${CMAKE_CURRENT_BINARY_DIR}/dist
    DEPENDS ${installed} ${sources} index.html embed.ts vite.config.ts tsconfig.json
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Building the web interface"
    VERBATIM)
endif()

add_library(web_files STATIC ${output})
target_include_directories(web_files PRIVATE ${PROJECT_SOURCE_DIR}/src)
