#include "evidence/zip.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <boost/crc.hpp>
#include <cstdint>

#include "evidence/bundle_fault.hpp"

namespace proofgate::evidence {
namespace {

constexpr std::size_t k_local_header_bytes = 30;
constexpr std::size_t k_central_header_bytes = 46;
constexpr std::size_t k_end_record_bytes = 22;
constexpr std::uint32_t k_local_signature = 0x04034b50;
constexpr std::uint32_t k_central_signature = 0x02014b50;
constexpr std::uint32_t k_end_signature = 0x06054b50;
constexpr std::uint16_t k_zip_version = 20;

// All that varies between two entries' headers.
struct EntryFields {
  std::uint32_t crc;
  std::size_t data_bytes;
  std::size_t path_bytes;
};

std::uint32_t crc_of(std::string_view data) {
  boost::crc_32_type crc;
  crc.process_bytes(data.data(), data.size());
  return crc.checksum();
}

void put_number(std::string& out, std::uint64_t number, int bytes) {
  for (int index = 0; index < bytes; ++index) out += static_cast<char>(number >> (8 * index));
}

std::uint32_t number_at(std::string_view bytes, std::size_t offset, int length) {
  std::uint32_t number = 0;
  while (length-- > 0) number = number << 8 | static_cast<unsigned char>(bytes.at(offset + length));
  return number;
}

void put_shared_fields(std::string& out, const EntryFields& fields) {
  constexpr std::uint16_t k_utf8_names = 0x0800;
  constexpr std::uint16_t k_first_day_of_1980 = 0x0021;
  put_number(out, k_zip_version, 2);
  put_number(out, k_utf8_names, 2);
  put_number(out, 0, 4);  // method, time
  put_number(out, k_first_day_of_1980, 2);
  put_number(out, fields.crc, 4);
  put_number(out, fields.data_bytes, 4);
  put_number(out, fields.data_bytes, 4);
  put_number(out, fields.path_bytes, 2);
  put_number(out, 0, 2);  // extra field
}

std::string local_header(const EntryFields& fields) {
  std::string out;
  put_number(out, k_local_signature, 4);
  put_shared_fields(out, fields);
  return out;
}

std::string central_header(const EntryFields& fields, std::size_t local_offset) {
  std::string out;
  put_number(out, k_central_signature, 4);
  put_number(out, k_zip_version, 2);
  put_shared_fields(out, fields);
  out.append(10, '\0');  // comment, disk, attributes
  put_number(out, local_offset, 4);
  return out;
}

std::string end_record(std::size_t count, std::size_t directory_offset, std::size_t directory_bytes) {
  std::string out;
  put_number(out, k_end_signature, 4);
  put_number(out, 0, 4);  // disks
  put_number(out, count, 2);
  put_number(out, count, 2);
  put_number(out, directory_bytes, 4);
  put_number(out, directory_offset, 4);
  put_number(out, 0, 2);  // comment
  return out;
}

void require_layout(bool holds, const char* problem) {
  if (!holds) throw BadBundle(BundleFault::invalid_archive, fmt::format("{}; download the bundle again", problem));
}

void require_within(std::size_t amount, std::size_t limit, const char* what) {
  if (amount <= limit) return;
  throw BadBundle(BundleFault::archive_limit_exceeded, fmt::format("a bundle has at most {} {}", limit, what));
}

// Reads forward, and never past the archive's end.
struct ZipCursor {
  std::string_view archive;
  std::size_t offset;

  std::string_view take(std::size_t bytes) {
    require_layout(offset <= archive.size() && bytes <= archive.size() - offset, "the archive is cut short");
    offset += bytes;
    return archive.substr(offset - bytes, bytes);
  }
};

void require_new_safe_path(std::string_view path, const std::vector<ZipEntry>& earlier) {
  static const RE2 safe(R"([[:alnum:]][\w.-]*(?:/[[:alnum:]][\w.-]*)*)", RE2::Latin1);
  if (path.size() > 128 || !RE2::FullMatch(path, safe)) {
    throw BadBundle(BundleFault::unsafe_archive_path, "an entry's path is not safe to extract");
  }
  if (std::ranges::count(earlier, path, &ZipEntry::path) != 0) {
    throw BadBundle(BundleFault::duplicate_archive_path, fmt::format("the archive holds {} twice", path));
  }
}

// Each header is compared with the one that we would write, so no field goes unchecked.
ZipEntry read_entry(ZipCursor& directory, ZipCursor& data, const std::vector<ZipEntry>& earlier) {
  const std::string_view header = directory.take(k_central_header_bytes);
  require_layout(number_at(header, 0, 4) == k_central_signature, "the archive's directory is damaged");
  const EntryFields fields{number_at(header, 16, 4), number_at(header, 24, 4), number_at(header, 28, 2)};
  require_within(fields.data_bytes, k_max_entry_bytes, "bytes in one entry");
  require_layout(header == central_header(fields, data.offset) && fields.path_bytes > 0,
                 "the archive was packed again, or is damaged");
  const std::string_view path = directory.take(fields.path_bytes);
  require_new_safe_path(path, earlier);
  require_layout(data.take(k_local_header_bytes) == local_header(fields) && data.take(path.size()) == path,
                 "an entry's two headers disagree");
  const ZipEntry entry{path, data.take(fields.data_bytes)};
  require_layout(crc_of(entry.data) == fields.crc, "an entry fails its CRC");
  return entry;
}

}  // namespace

std::string write_zip(std::span<const ZipEntry> entries) {
  require_within(entries.size(), k_max_entries, "entries");
  std::string archive;
  std::string directory;
  for (const auto& [path, data] : entries) {
    require_within(data.size(), k_max_entry_bytes, "bytes in one entry");
    const EntryFields fields{crc_of(data), data.size(), path.size()};
    directory.append(central_header(fields, archive.size())).append(path);
    archive.append(local_header(fields)).append(path).append(data);
  }
  archive += directory + end_record(entries.size(), archive.size(), directory.size());
  require_within(archive.size(), k_max_archive_bytes, "bytes");
  return archive;
}

std::vector<ZipEntry> read_zip(std::string_view archive) {
  require_within(archive.size(), k_max_archive_bytes, "bytes");
  require_layout(archive.size() >= k_end_record_bytes, "this is not a ZIP archive");
  const std::size_t end_offset = archive.size() - k_end_record_bytes;
  const std::string_view end = archive.substr(end_offset);
  require_layout(number_at(end, 0, 4) == k_end_signature && number_at(end, 4, 4) == 0 && number_at(end, 20, 2) == 0,
                 "this is not a whole ZIP archive, or something was added to it");
  const std::size_t count = number_at(end, 10, 2);
  require_within(count, k_max_entries, "entries");
  const std::size_t directory_offset = number_at(end, 16, 4);
  require_layout(count > 0 && directory_offset <= end_offset &&
                     end == end_record(count, directory_offset, end_offset - directory_offset),
                 "the archive's end record is damaged");

  ZipCursor directory{archive, directory_offset};
  ZipCursor data{archive, 0};
  std::vector<ZipEntry> entries;
  while (entries.size() < count) entries.push_back(read_entry(directory, data, entries));
  require_layout(data.offset == directory_offset && directory.offset == end_offset,
                 "the archive has bytes that belong to no entry");
  return entries;
}

bool starts_like_zip(std::string_view bytes) { return bytes.starts_with("PK"); }

}  // namespace proofgate::evidence
