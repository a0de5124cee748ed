#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace proofgate {
namespace fs = std::filesystem;
}

namespace proofgate::base {

constexpr std::uint64_t k_mib = 1024 * 1024;
constexpr std::uint64_t k_gib = 1024 * k_mib;

std::string read_file(const fs::path& path, std::size_t max_bytes = 16 * k_mib);
std::optional<std::string> read_file_if_present(const fs::path& path, std::size_t max_bytes = 16 * k_mib);

// Makes the parent folders too.
void write_file(const fs::path& path, std::string_view content, mode_t mode = 0644);
// Readers, and a restart after a crash, see the old content or the new and never a part.
void replace_file(const fs::path& path, std::string_view content, mode_t mode = 0644);

// Makes the folder, if it is missing, for its owner alone.
void make_private_folder(const fs::path& path);

// Sorted; empty when the folder cannot be read.
std::vector<fs::path> list_folder(const fs::path& path);
// Whether `inner` is `outer` or lies below it, by their names alone.
bool lies_within(const fs::path& inner, const fs::path& outer);

// Bytes on disk. Links are not followed.
std::uint64_t disk_usage(const fs::path& path);
// Removes read-only folders too. False if something is left.
bool remove_tree(const fs::path& path) noexcept;

}  // namespace proofgate::base
