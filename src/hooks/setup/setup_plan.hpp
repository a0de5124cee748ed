#pragma once

#include <functional>

#include "app/settings/home.hpp"
#include "hooks/setup/document.hpp"
#include "hooks/setup/host_layout.hpp"
#include "hooks/setup/launch.hpp"
#include "hooks/setup/settings_file.hpp"

namespace proofgate::hooks {

struct SetupRequest {
  std::string host;
  bool remove = false;
  // For a host on another system.
  std::optional<std::string> ssh_destination;
  bool through_wsl = false;
  // One of judge_choices(). Unset leaves the judges as they are.
  std::optional<std::string> judge;
};

// All that `proofgate setup` would do. Making a plan writes nothing, and throws base::UsageError if any of its files
// cannot be changed safely.
class SetupPlan {
 public:
  struct Edit {
    fs::path path;
    SettingsFile file;
    Document document;
  };

  SetupPlan(const SetupRequest& request, const app::Home& home);

  const std::vector<Edit>& edits() const { return edits_; }
  // What to paste into the settings of a host on another system; else empty.
  const std::string& entry() const { return entry_; }
  const std::vector<std::string>& notes() const { return notes_; }

  void carry_out() const;

 private:
  void edit(const HostFile& file, const std::function<void(Document&)>& change);
  void choose_judge(const app::Home& home, const std::string& choice, std::vector<gate::Judge>& judges);
  void add_to(const HostLayout& host, const Launch& launch);
  void remove_from(const HostLayout& host);
  void describe_entry(const HostLayout& host, const SetupRequest& request);
  void require_receipts(const app::Home& home);

  std::vector<Edit> edits_;
  std::string entry_;
  std::vector<std::string> notes_;
};

}  // namespace proofgate::hooks
