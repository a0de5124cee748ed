#include "app/keys/accepted_keys.hpp"

#include "app/keys/fleet_keys.hpp"
#include "base/text.hpp"

namespace proofgate::app {

signing::KeyLookup accepted_keys(Application& application) {
  return [&application, withdrawn = std::optional<std::vector<std::string>>()](const std::string& id) mutable {
    if (!withdrawn && application.postgres()) withdrawn = withdrawn_key_ids(*application.store().fleet());
    return withdrawn && base::contains(*withdrawn, id) ? std::nullopt : application.keys().find(id);
  };
}

signing::KeyLookup trusted_keys(Application& application, KeyTrust trusts_key) {
  return [accepted = accepted_keys(application), trusts = std::move(trusts_key)](const std::string& id) {
    return trusts(id) ? accepted(id) : std::nullopt;
  };
}

std::optional<signing::PublicKey> accepted_key(const std::string& id) {
  if (!base::variable("PROOFGATE_DATABASE")) return signing::KeyRing(Home::from_environment().keys()).find(id);
  Application application;
  return accepted_keys(application)(id);
}

}  // namespace proofgate::app
