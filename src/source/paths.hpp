#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace proofgate::source {

// Paths in a commit are relative to its top, which is the empty folder, and end in no slash.

std::string path_below(std::string_view folder, std::string_view name);
std::string folder_of(std::string_view path);
std::string_view file_name_of(std::string_view path);
// Whether the path is the folder, or lies below it.
bool is_within(std::string_view path, std::string_view folder);
// Of a path that is within the folder.
std::string relative_to(std::string_view path, std::string_view folder);

// A folder as people write it, such as "./web/". Nothing if it is absolute, or leaves the commit.
std::optional<std::string> read_folder(std::string_view text);
// "." for the top.
std::string folder_text(std::string_view folder);

}  // namespace proofgate::source
