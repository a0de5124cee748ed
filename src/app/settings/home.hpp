#pragma once

#include "base/files.hpp"

namespace proofgate::app {

// Where Proofgate keeps things: all in PROOFGATE_HOME, or else in the XDG folders. Nothing is made until it is needed.
struct Home {
  fs::path configuration_file;
  // Keys and the database.
  fs::path data;
  fs::path cache;

  static Home from_environment();

  fs::path policy_file() const { return configuration_file.parent_path() / "policy.toml"; }
  fs::path conversations() const { return data / "conversations"; }
  fs::path snapshots() const { return data / "snapshots"; }
  fs::path keys() const { return data / "keys"; }
  fs::path database() const { return data / "proofgate.db"; }
};

}  // namespace proofgate::app
