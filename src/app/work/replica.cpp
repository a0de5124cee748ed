#include "app/work/replica.hpp"

#include "app/keys/fleet_keys.hpp"
#include "app/work/worker_report.hpp"

namespace proofgate::app {
namespace {

// A report that cannot be signed must still end its run, or it would stand before all others for ever.
store::Ending ending_of(const store::HandedIn& handed_in, const signing::Signer& signer) {
  try {
    return sign_result(checked_worker_report(handed_in), signer);
  } catch (const std::exception& failure) {
    return issuance_failure(failure.what());
  }
}

}  // namespace

Replica::Replica(Application& application, EventLog& log)
    : application_(application),
      fleet_(*application.store().fleet()),
      log_(log),
      settling_({"settling_failed", 1, std::chrono::milliseconds(500), [this] { return settle_next(); }}, &log) {
  signer();
}

void Replica::start() {
  settling_.start();
  reports_ = fleet_.subscribe(store::News::reports, [this] { settling_.wake(); });
}

signing::Signer Replica::signer() { return agree_on_signer(fleet_, application_.keys()); }

signing::KeyLookup Replica::published_keys() {
  return [this](const std::string& id) { return published_key(fleet_, application_.keys(), id); };
}

bool Replica::settle_next() {
  application_.store().runs().recover_abandoned();
  const signing::Signer key = signer();
  std::string worker;
  const auto id = fleet_.settle_next([&](const store::HandedIn& handed_in) {
    worker = handed_in.worker;
    return ending_of(handed_in, key);
  });
  if (!id) return false;
  Json fields = ending_fields(application_.store().runs().view(*id).value());
  fields["worker"] = worker;
  log_.write(Level::info, "run_ended", fields);
  return true;
}

}  // namespace proofgate::app
