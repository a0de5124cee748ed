#include "http/badge.hpp"

namespace proofgate::http {
namespace {

std::string_view badge_colour(app::Tone tone) {
  if (tone == app::Tone::good) return "#13753f";
  if (tone == app::Tone::bad) return "#b9261c";
  return tone == app::Tone::doubt ? "#8a5a00" : "#62666f";
}

// Near enough: the viewer's font is stretched to fill it.
int badge_text_width(std::string_view words) {
  int width = 0;
  for (const char letter : words) {
    width += std::string_view(" ,Iil").contains(letter) ? 4 : letter >= 'a' ? 6 : 7;
  }
  return width;
}

}  // namespace

std::string badge_svg(const app::CommitStanding& commit) {
  const auto [label, tone] = app::look_of(commit.standing);
  const std::string words =
      commit.chosen_commit ? fmt::format("{} at {:.7}", label, *commit.chosen_commit) : std::string(label);
  const int width = badge_text_width(words);
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="20" role="img" aria-label="Proofgate: {1}">)"
      R"(<title>Proofgate: {1}</title><rect width="{0}" height="20" rx="4" fill="{2}"/>)"
      R"(<path d="M4 0h63v20H4a4 4 0 0 1-4-4V4a4 4 0 0 1 4-4" fill="#262a35"/>)"
      R"(<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">)"
      R"(<text x="7" y="14" textLength="53">Proofgate</text><text x="74" y="14" textLength="{3}">{1}</text></g></svg>)",
      width + 81, words, badge_colour(tone), width);
}

}  // namespace proofgate::http
