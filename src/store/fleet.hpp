#pragma once

#include "base/files.hpp"
#include "signing/key_ring.hpp"
#include "store/run.hpp"

namespace proofgate::store {

enum class News { queue, reports };

// Calls back, on a thread of its own, until it is destroyed. News can be missed, so whoever waits also polls.
class Subscription {
 public:
  virtual ~Subscription() = default;
};

// A former key has signed, and an accepted one is only published.
enum class Standing { signing, former, accepted, withdrawn };
constexpr auto enum_names(Standing) { return std::array{"signing", "former", "accepted", "withdrawn"}; }

struct FleetKey {
  std::string id;
  signing::PublicKey key;
  Standing standing;
};

// What a worker says of a run. None of `text` has been checked.
struct HandedIn {
  Run run;
  std::string worker;
  std::string text;
  // By the database's clock.
  base::Time now;
};

struct CopiedTable {
  std::string name;
  std::int64_t rows;
};

// What a database does only when several machines share it.
class Fleet {
 public:
  virtual ~Fleet() = default;

  virtual std::unique_ptr<Subscription> subscribe(News news, std::function<void()> on_news) = 0;

  // Ends one run whose report waits, as `settle` says, and returns its id. No two callers get the same run, and it
  // goes on waiting if `settle` throws. `settle` must not use the store.
  virtual std::optional<std::string> settle_next(const std::function<Ending(const HandedIn&)>& settle) = 0;

  virtual std::vector<FleetKey> keys() = 0;
  // A known id keeps its key and its standing.
  virtual void publish_key(const std::string& id, const signing::PublicKey& key) = 0;
  // Makes a published key the one that signs, if that is still `predecessor` (empty for none).
  virtual void sign_with(const std::string& id, const std::string& predecessor) = 0;
  // False for the key that signs, and for an unknown one.
  virtual bool withdraw_key(const std::string& id) = 0;

  // Lets a role of the database claim, renew, log and report. Throws base::UsageError for one that can do more.
  virtual void allow_worker(const std::string& role) = 0;
  // Copies all or nothing into a database that has no data yet. The file stays as it is, but for its migrations.
  virtual std::vector<CopiedTable> import_sqlite(const fs::path& file) = 0;
};

}  // namespace proofgate::store
