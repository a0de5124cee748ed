#pragma once

#include "supply/context.hpp"

namespace proofgate::supply {

constexpr const char* k_chromium_remedy = "Install it: sudo apt-get install chromium";

std::optional<fs::path> find_chromium();

// The system's Chromium, at the places where Playwright, Puppeteer and Karma look for their own.
class Browser {
 public:
  // Does nothing unless one of the packages, each NAME@VERSION, drives a browser.
  explicit Browser(const std::set<std::string>& packages = {});

  // Whether it is wanted, and not on this machine.
  bool is_missing() const { return is_wanted_ && !program_; }
  void add_to(sandbox::Layout& layout) const;
  base::Environment variables() const;
  // For the releases of Playwright that are installed by now.
  void link_builds(sandbox::Sandbox& sandbox, const base::Deadline& deadline) const;

 private:
  bool is_wanted_;
  // Only if it is wanted.
  std::optional<fs::path> program_;
};

}  // namespace proofgate::supply
