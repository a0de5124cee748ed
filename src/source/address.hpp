#pragma once

#include <optional>
#include <string>

namespace proofgate::source {

// A repository's address, as .gitmodules and manifests spell it. Nothing is ever fetched from it as it stands.
struct Address {
  // In lower case, without login or port. Empty for a path on some machine.
  std::string host;
  // With no slash at either end.
  std::string path;

  // Takes URLs, with or without `git+`, and scp's USER@HOST:PATH.
  static Address parse(std::string_view text);
  // Where `../NAME` leads from here. Past the host's top, it is a path.
  Address follow(std::string_view relative) const;

  // https://github.com/OWNER/NAME, if it is a repository on GitHub or on the mirror that stands in for it.
  std::optional<std::string> github_url(const std::optional<std::string>& mirror) const;
  // For a message, as in "on gitlab.com".
  std::string place() const;
};

// A part of a URL. A % that starts no escape stays.
std::string percent_decoded(std::string_view encoded);

}  // namespace proofgate::source
