#include "ecosystems/python/manifests/requirements_file.hpp"

#include <re2/re2.h>

#include "base/text.hpp"

namespace proofgate::ecosystems::python {
namespace {

constexpr std::size_t k_max_included_files = 100;

std::vector<std::string> logical_lines(std::string_view text) {
  static const RE2 comment(R"((?m)(?:^|[ \t])#.*)", RE2::Latin1);
  static const RE2 continuation(R"(\\[ \t]*(?:\n|$))", RE2::Latin1);
  std::string joined(text);
  RE2::GlobalReplace(&joined, comment, "");
  RE2::GlobalReplace(&joined, continuation, " ");
  const auto lines = base::lines(joined);
  return {lines.begin(), lines.end()};
}

Requirement read_hashed_requirement(std::string_view line, const Origin& origin) {
  static const RE2 next_hash(R"(--hash[= ]\s*sha256:([[:xdigit:]]{64}))");
  static const RE2 editable(R"(^(?:-e|--editable[= ])\s*)");
  const std::size_t options = std::min({line.find(" --"), line.find("\t--"), line.size()});
  std::string text(line.substr(0, options));
  if (RE2::Replace(&text, editable, "") && text.find_first_of("./:{") == std::string::npos) text.insert(0, "./");
  Requirement requirement = read_requirement(text, origin);
  re2::StringPiece rest(line.data(), line.size());
  for (std::string hash; RE2::FindAndConsume(&rest, next_hash, &hash);)
    requirement.hashes.insert(base::ascii_lower(hash));
  return requirement;
}

class ListReader {
 public:
  explicit ListReader(TextFiles& files) : files_(files) {}

  void read(std::string_view text, const Origin& origin, Requirements& into) {
    static const RE2 option(R"((--[\w-]+|-\w)[=\s]*(.*))");
    for (const std::string& line : logical_lines(text)) {
      std::string name;
      std::string value;
      if (!RE2::FullMatch(line, option, &name, &value) || name == "-e" || name == "--editable") {
        into.push_back(read_hashed_requirement(line, origin));
      } else if (name == "-r" || name == "--requirement") {
        include(value, origin, list.requirements);
      } else if (name == "-c" || name == "--constraint") {
        include(value, origin, list.constraints);
      } else if (name != "--require-hashes" && name != "--prefer-binary" && name != "--only-binary") {
        list.dropped_options.insert(fmt::format("{} in {}", name, origin.file));
      }
    }
  }

  RequirementList list;

 private:
  void include(std::string name, const Origin& origin, Requirements& into) {
    static const RE2 decoration(R"(["']|\{toxinidir\}/)");
    RE2::GlobalReplace(&name, decoration, "");
    const auto path = source::read_folder(source::path_below(source::folder_of(origin.file), name));
    if (!path || !files_.tree().contains(*path) || included_.size() > k_max_included_files) {
      into.push_back({.missing_file = name, .file = origin.file});
    } else if (included_.emplace(*path, &into).second) {
      read(files_.text(*path), {*path, origin.folder}, into);
    }
  }

  TextFiles& files_;
  std::set<std::pair<std::string, const Requirements*>> included_;
};

}  // namespace

RequirementList read_requirement_list(std::string_view text, const Origin& origin, TextFiles& files) {
  ListReader reader(files);
  reader.read(text, origin, reader.list.requirements);
  return std::move(reader.list);
}

Requirements read_pins(std::string_view text, const Origin& origin) {
  Requirements pins;
  for (const std::string& line : logical_lines(text)) pins.push_back(read_hashed_requirement(line, origin));
  return pins;
}

}  // namespace proofgate::ecosystems::python
