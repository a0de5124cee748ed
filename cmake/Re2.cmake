# RE2 takes and gives std::string_view until version 11. From then on it uses Abseil's view, which Debian 13 builds as a
# class of its own that knows nothing of the standard one. Our copy of its header adds the two conversions, inline, so
# the libraries' binary interface stays as it is.
pkg_check_modules(re2 REQUIRED re2)
if(re2_VERSION VERSION_GREATER_EQUAL 11)
  find_file(abseil_view absl/strings/string_view.h HINTS ${re2_INCLUDE_DIRS} REQUIRED)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${abseil_view})
  file(READ ${abseil_view} header)
  string(REPLACE "constexpr string_view() noexcept" [[
  constexpr string_view(std::string_view view) noexcept : ptr_(view.data()), length_(view.size()) {}
  constexpr operator std::string_view() const noexcept { return {ptr_, length_}; }
  constexpr string_view() noexcept]] header "${header}")
  file(CONFIGURE OUTPUT abseil/absl/strings/string_view.h CONTENT "@header@" @ONLY)
  include_directories(SYSTEM ${CMAKE_BINARY_DIR}/abseil)
endif()
