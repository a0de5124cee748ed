#include "supply/browser/browser.hpp"

#include <re2/re2.h>

namespace proofgate::embedded {
extern const std::string_view chromium_wrapper;
extern const std::string_view playwright_builds;
}  // namespace proofgate::embedded

namespace proofgate::supply {
namespace {

constexpr const char* k_chromium_wrapper = "/proofgate/browser/chromium";

// Below a build's folder, in the releases so far.
constexpr std::array k_playwright_programs{"chrome-linux/chrome",
                                           "chrome-linux/headless_shell",
                                           "chrome-linux64/chrome",
                                           "chrome-linux-arm64/chrome",
                                           "chrome-headless-shell-linux64/chrome-headless-shell",
                                           "chrome-headless-shell-linux-arm64/chrome-headless-shell"};

bool drives_a_browser(const std::string& package) {
  static const RE2 driver("(?i)(?:(?:playwright|puppeteer)(?:-core)?|(?:karma-)?chrome-launcher)@.*");
  return RE2::FullMatch(package, driver);
}

}  // namespace

std::optional<fs::path> find_chromium() { return base::find_program("chromium", sandbox::k_system_path); }

Browser::Browser(const std::set<std::string>& packages)
    : is_wanted_(std::ranges::any_of(packages, drives_a_browser)),
      program_(is_wanted_ ? find_chromium() : std::nullopt) {}

void Browser::add_to(sandbox::Layout& layout) const {
  if (!is_wanted_) return;
  for (const char* marker : {"INSTALLATION_COMPLETE", "DEPENDENCIES_VALIDATED"}) {
    for (const char* folder : {"build", "absent"})
      layout.files[fmt::format("/proofgate/browser/{}/{}", folder, marker)] = "";
  }
  if (!program_) return;
  layout.links["/proofgate/browser/system"] = *program_;
  layout.files[k_chromium_wrapper] = embedded::chromium_wrapper;
  for (const char* program : k_playwright_programs)
    layout.links[fmt::format("/proofgate/browser/build/{}", program)] = k_chromium_wrapper;
  // For the channel "chrome".
  layout.links["/opt/google/chrome/chrome"] = k_chromium_wrapper;
}

base::Environment Browser::variables() const {
  if (!is_wanted_) return {};
  base::Environment all{{"PLAYWRIGHT_BROWSERS_PATH", fmt::format("{}/.cache/ms-playwright", sandbox::k_home_folder)},
                        {"PLAYWRIGHT_SKIP_BROWSER_GC", "1"},
                        {"PUPPETEER_SKIP_DOWNLOAD", "true"},
                        {"PUPPETEER_SKIP_CHROMIUM_DOWNLOAD", "true"}};
  if (!program_) return all;
  for (const char* name : {"PUPPETEER_EXECUTABLE_PATH", "CHROME_BIN", "CHROMIUM_BIN", "CHROME_PATH"})
    all[name] = k_chromium_wrapper;
  return all;
}

void Browser::link_builds(sandbox::Sandbox& sandbox, const base::Deadline& deadline) const {
  if (is_wanted_)
    run_captured(sandbox, {{"/bin/sh", "-c", std::string(embedded::playwright_builds)}, variables()}, deadline);
}

}  // namespace proofgate::supply
