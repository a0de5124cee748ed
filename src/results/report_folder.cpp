#include "results/report_folder.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include "base/fd.hpp"
#include "results/json_lines.hpp"
#include "results/junit_reader.hpp"
#include "results/tap_reader.hpp"

namespace proofgate::results {
namespace {

std::unique_ptr<ReportReader> reader_for(const fs::path& file, const Sink& sink) {
  if (file.extension() == ".xml") return make_junit_reader(sink);
  if (file.extension() == ".tap") return std::make_unique<TapReader>(sink);
  if (file.extension() == ".jsonl") return std::make_unique<JsonLinesReader>(sink);
  return nullptr;
}

void read_report_file(const fs::path& file, ReportReader& reader, const base::Deadline& deadline) {
  // Opened for its name alone until it is known to be no link and no pipe.
  const base::Fd entry = base::Fd::open(file, O_PATH | O_NOFOLLOW);
  struct stat status{};
  if (fstat(entry.get(), &status) != 0 || !S_ISREG(status.st_mode)) throw UnreadableReport("it is not a regular file");
  const base::Fd content = base::Fd::open(entry.path(), O_RDONLY);
  while (base::read_chunk(content.get(), [&](std::string_view bytes) { reader.feed(bytes); })) deadline.check();
  reader.finish();
}

}  // namespace

std::vector<fs::path> list_reports(const fs::path& folder) {
  std::vector<fs::path> files = base::list_folder(folder);
  std::erase_if(files, [](const fs::path& file) { return !reader_for(file, {}); });
  return files;
}

std::vector<std::string> take_reports(const std::vector<fs::path>& reports, Collection& collection,
                                      const base::Deadline& deadline) {
  constexpr std::size_t k_max_complaints = 20;
  const Sink sink = [&](TestResult result) { collection.add(std::move(result)); };
  std::vector<std::string> complaints;
  for (const fs::path& file : reports) {
    collection.note_source(evidence::TestSource::report);
    try {
      read_report_file(file, *reader_for(file, sink), deadline);
    } catch (const UnreadableReport& damage) {
      if (complaints.size() < k_max_complaints)
        complaints.push_back(fmt::format("{}: {}", file.filename().string(), damage.what()));
    }
    std::error_code is_a_folder;
    fs::remove(file, is_a_folder);
  }
  return complaints;
}

}  // namespace proofgate::results
