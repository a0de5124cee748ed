#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace proofgate::evidence {

// The one ZIP layout that a bundle may have: each entry's local header, name and stored data; then each central
// header and name; then the end record. No gaps, compression, dates, extra fields or comments.
// A list of entries thus has exactly one encoding, and no two ZIP readers can see different files in a bundle.
// A ZIP library would accept all that this layout exists to refuse.

constexpr std::size_t k_max_archive_bytes = 4 << 20;
constexpr std::size_t k_max_entry_bytes = 1 << 20;
constexpr std::size_t k_max_entries = 8;

struct ZipEntry {
  std::string_view path;
  std::string_view data;

  bool operator==(const ZipEntry&) const = default;
};

// Both throw BadBundle. The entries that are read point into `archive`.
std::string write_zip(std::span<const ZipEntry> entries);
std::vector<ZipEntry> read_zip(std::string_view archive);

bool starts_like_zip(std::string_view bytes);

}  // namespace proofgate::evidence
