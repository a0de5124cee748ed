cmake_minimum_required(VERSION 3.25)
project(proofgate VERSION 0.2.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(PROOFGATE_TESTS "Build the unit tests (needs clang and mold)" OFF)
option(PROOFGATE_SANITIZE "Build them with sanitizers, and the fuzz targets too" OFF)

include(cmake/Flags.cmake)
include(cmake/Modules.cmake)
include(cmake/Re2.cmake)
if(NOT PROOFGATE_TESTS)
  include(cmake/StaticLibraries.cmake)
endif()

add_subdirectory(web)

# A module may link only modules that come before it.
set(proofgate_modules
  base config signing evidence store sandbox source supply shell results proof
  ecosystems
  ecosystems/javascript
  ecosystems/python
  ecosystems/go
  ecosystems/rust
  ecosystems/commands
  gate guard runner app http mcp hooks cli)
foreach(module ${proofgate_modules})
  add_subdirectory(src/${module})
endforeach()

if(PROOFGATE_TESTS)
  enable_testing()
  add_subdirectory(tests)
else()
  add_subdirectory(packaging)
endif()
