#pragma once

#include <mutex>

#include "supply/content_store.hpp"
#include "supply/context.hpp"
#include "supply/gateway/server.hpp"
#include "supply/registry.hpp"

namespace proofgate::supply {

struct ServedArtifact {
  std::string url;
  std::string sha256_hex;
  fs::path file;
};

// A sandbox's one way out. It asks the operator's registries on a job's behalf, with credentials that the job never
// sees, and stores the artifacts.
class Gateway {
 public:
  // `folder` lies in a draft of the cache, and keeps the artifacts.
  Gateway(int listener, Registries registries, fs::path folder, const Context& context);
  Gateway(const Gateway&) = delete;
  Gateway& operator=(const Gateway&) = delete;
  ~Gateway() { stop_.cancel(); }

  // Reports progress during downloads. Throws evidence::Inconclusive past the limit, or what failed on our side.
  void check() const;
  // By "REGISTRY/FILE".
  std::map<std::string, ServedArtifact> artifacts() const;
  // For people: the first thing that a registry failed to serve, or nothing.
  std::string problem() const;

 private:
  struct Wanted {
    std::vector<base::HttpRequest> requests;
    std::string name;
    bool is_artifact;
  };

  GatewayAnswer answer(const GatewayRequest& request);
  GatewayAnswer answer_from(const Registry& registry, const Wanted& wanted, const std::string& accept);
  GatewayAnswer serve_artifact(const std::string& name, const std::string& url, const fs::path& file);
  // With retries. The status is 0 when no whole answer came.
  base::HttpResponse download(const base::HttpRequest& request, const fs::path& file);
  void note_problem(const std::string& url, const std::string& failure);

  Registries registries_;
  fs::path folder_;
  const Context& context_;
  ContentStore store_;
  base::Cancellation stop_;
  base::Deadline deadline_;
  std::atomic<std::uint64_t> bytes_ = 0;
  // After one download has had all its attempts, the others get one.
  std::atomic<bool> has_given_up_ = false;

  mutable std::mutex mutex_;
  std::map<std::string, ServedArtifact> artifacts_;
  std::size_t artifacts_asked_ = 0;
  std::string problem_;
  std::exception_ptr failure_;

  base::HttpConnections connections_;
  // Last, so that its threads end first.
  GatewayServer server_;
};

}  // namespace proofgate::supply
