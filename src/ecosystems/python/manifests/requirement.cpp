#include "ecosystems/python/manifests/requirement.hpp"

#include <fmt/ranges.h>
#include <re2/re2.h>

#include "base/text.hpp"
#include "evidence/reason.hpp"
#include "source/paths.hpp"
#include "supply/address.hpp"

namespace proofgate::ecosystems::python {
namespace {

std::set<std::string> extras_in(std::string_view list) {
  std::set<std::string> extras;
  for (const std::string_view extra : base::split(list, ',')) extras.insert(normalized_name(base::trim(extra)));
  extras.erase("");
  return extras;
}

bool is_archive_name(std::string_view text) {
  static const RE2 archive(R"((?i)\.(?:whl|zip|tgz|tar(?:\.\w+)?)$)");
  return RE2::PartialMatch(text, archive);
}

}  // namespace

std::string normalized_name(std::string_view name) {
  static const RE2 separators("[-_.]+");
  std::string normalized = base::ascii_lower(name);
  RE2::GlobalReplace(&normalized, separators, "-");
  return normalized;
}

std::string Requirement::line() const {
  static const RE2 plain(
      R"([a-z0-9][a-z0-9-]*(?:\[[a-z0-9,-]+\])?(?:(?:[<>]=?|[=!~]==?)[\w.*+!-]+,?)*(?: ; (?:-?[\w \t.,'"<>=!~()*])+)?)");
  if (!address.empty() && wheel.empty()) {
    throw evidence::Inconclusive(
        evidence::Reason::non_registry_dependency,
        "{} takes {} from {}, and Python dependencies can come only from the package index, GitHub or a "
        "folder of the commit. Depend on a released version, or commit its source.",
        file, name.empty() ? "a package" : name, base::head(supply::address_to_show(address), 200));
  }
  if (!missing_file.empty()) {
    throw evidence::Inconclusive(evidence::Reason::no_supported_skill,
                                 "{} includes {}, which is no file of the commit; mend the line, or commit the file.",
                                 file, base::head(supply::address_to_show(missing_file), 200));
  }
  std::string text = name + (extras.empty() ? "" : fmt::format("[{}]", fmt::join(extras, ","))) + specifiers +
                     (marker.empty() ? "" : " ; " + marker);
  if (!unreadable.empty() || !RE2::FullMatch(text, plain)) {
    throw evidence::Inconclusive(evidence::Reason::no_supported_skill,
                                 "{} has \"{}\", which is no requirement; write it as in `name>=1.2`, and commit it.",
                                 file,
                                 base::head(supply::address_to_show(unreadable.empty() ? text : unreadable), 200));
  }
  return wheel.empty() ? text : text.insert(std::min(text.size(), text.find(" ; ")), " @ file://" + wheel);
}

bool Requirement::is_exact() const {
  return specifiers.starts_with("==") && !specifiers.contains('*') && !specifiers.contains(',');
}

void Requirement::add_marker(const std::string& condition) {
  if (!condition.empty()) marker = marker.empty() ? condition : fmt::format("({}) and ({})", marker, condition);
}

void Requirement::set_path(std::string_view path, const Origin& origin) {
  // Hatch's and PDM's words for the project's folder.
  static const RE2 own_folder(R"(^(?:\{(?:root|toxinidir)(?::uri)?\}|file:///\$\{PROJECT_ROOT\}|file:(\.)))");
  std::string relative(path);
  if (RE2::Replace(&relative, own_folder, R"(\1)") && !relative.starts_with('.')) relative.insert(0, ".");
  if (!relative.contains(':') && !relative.starts_with('/') && !is_archive_name(relative))
    folder = source::read_folder(source::path_below(origin.folder, relative));
  if (!folder) address = path;
}

Requirement read_requirement(std::string_view text, const Origin& origin) {
  static const RE2 named(R"(([A-Za-z0-9][\w.-]*)\s*(?:\[([\w.,\s-]*)\])?\s*(?:@\s*(\S.*)|\(?([<>=!~][^()]*)\)?|))");
  static const RE2 located(R"(([./{]\S*?|\S*?[/:]\S*?|\S+?)(?:\[([\w.,\s-]*)\])?)");
  static const RE2 blanks(R"(\s+|,\s*$)");
  const auto [head, marker] = base::cut(text, ";");
  const std::string_view body = base::trim(head);
  Requirement requirement{.marker = std::string(base::trim(marker)), .file = origin.file};
  std::string extras;
  std::string place;
  if (RE2::FullMatch(body, named, &requirement.name, &extras, &place, &requirement.specifiers) &&
      !is_archive_name(requirement.name)) {
    requirement.name = normalized_name(requirement.name);
    RE2::GlobalReplace(&requirement.specifiers, blanks, "");
  } else if (RE2::FullMatch(body, located, &place, &extras) &&
             (place.starts_with('.') || place.find_first_of("/:{") != std::string::npos || is_archive_name(place))) {
    requirement.name.clear();
  } else {
    return {.unreadable = std::string(text), .file = origin.file};
  }
  requirement.extras = extras_in(extras);
  if (!place.empty()) requirement.set_path(place, origin);
  return requirement;
}

Requirements read_requirements(const Json& list, const Origin& origin) {
  Requirements requirements;
  for (std::string_view text : base::strings_in(list)) {
    // PDM's groups may have it.
    if (text.starts_with("-e ")) text.remove_prefix(3);
    requirements.push_back(read_requirement(text, origin));
  }
  return requirements;
}

std::string requirement_lines(const Requirements& requirements) {
  std::set<std::string> lines;
  for (const Requirement& requirement : requirements) lines.insert(requirement.line() + "\n");
  return fmt::format("{}", fmt::join(lines, ""));
}

bool names_package(const Requirements& requirements, std::string_view name) {
  return std::ranges::any_of(requirements, [&](const Requirement& each) { return each.name == name; });
}

void append(Requirements& to, const Requirements& more) { to.insert(to.end(), more.begin(), more.end()); }

}  // namespace proofgate::ecosystems::python
