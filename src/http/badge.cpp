#include "http/badge.hpp"

namespace proofgate::http {
namespace {

struct BadgeLook {
  std::string_view words;
  std::string_view colour;
  // Of the words, which the viewer's font is stretched to fill.
  int width;
};

BadgeLook badge_look(app::Standing standing) {
  switch (standing) {
    case app::Standing::passed:
      return {"PASS", "#13753f", 30};
    case app::Standing::passed_in_part:
      return {"PASS, in part", "#8a5a00", 74};
    case app::Standing::passed_without_tests:
      return {"PASS, no tests", "#8a5a00", 82};
    case app::Standing::failed:
      return {"FAIL", "#b9261c", 25};
    case app::Standing::disputed:
      return {"runs disagree", "#8a5a00", 76};
    case app::Standing::inconclusive:
      return {"INCONCLUSIVE", "#8a5a00", 86};
    case app::Standing::unverified:
      break;
  }
  return {"no receipt", "#62666f", 56};
}

}  // namespace

std::string badge_svg(app::Standing standing) {
  const auto [words, colour, width] = badge_look(standing);
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="20" role="img" aria-label="Proofgate: {1}">)"
      R"(<title>Proofgate: {1}</title><rect width="{0}" height="20" rx="4" fill="{2}"/>)"
      R"(<path d="M4 0h63v20H4a4 4 0 0 1-4-4V4a4 4 0 0 1 4-4" fill="#262a35"/>)"
      R"(<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">)"
      R"(<text x="7" y="14" textLength="53">Proofgate</text><text x="74" y="14" textLength="{3}">{1}</text></g></svg>)",
      width + 81, words, colour, width);
}

}  // namespace proofgate::http
