#include "app/keys/fleet_keys.hpp"

namespace proofgate::app {
namespace {

using FleetKeys = std::vector<store::FleetKey>;

// Empty when no key signs yet.
std::string signing_key_id(const FleetKeys& keys) {
  const auto found = std::ranges::find(keys, store::Standing::signing, &store::FleetKey::standing);
  return found == keys.end() ? "" : found->id;
}

void publish_ring(store::Fleet& fleet, const signing::KeyRing& ring, const FleetKeys& published) {
  for (const signing::KnownKey& own : ring.list()) {
    if (std::ranges::count(published, own.id, &store::FleetKey::id) == 0) fleet.publish_key(own.id, own.key);
  }
}

bool could_sign_next(const FleetKeys& keys, const std::string& id) {
  const auto found = std::ranges::find(keys, id, &store::FleetKey::id);
  return found == keys.end() || found->standing == store::Standing::accepted;
}

signing::Signer require_signer(const signing::KeyRing& ring, const std::string& id) {
  auto signer = ring.signer(id);
  if (signer) return std::move(*signer);
  throw MissingKey(
      fmt::format("this database's receipts are signed by the key {}, which is not here; copy the folder `keys` from a "
                  "replica that "
                  "has it. If the key is lost, run `proofgate database use-key`",
                  id));
}

}  // namespace

bool holds_signing_key(store::Fleet& fleet, const signing::KeyRing& ring) {
  return ring.signer(signing_key_id(fleet.keys())).has_value();
}

std::vector<std::string> withdrawn_key_ids(store::Fleet& fleet) {
  std::vector<std::string> ids;
  for (const store::FleetKey& known : fleet.keys()) {
    if (known.standing == store::Standing::withdrawn) ids.push_back(known.id);
  }
  return ids;
}

signing::Signer agree_on_signer(store::Fleet& fleet, const signing::KeyRing& ring) {
  const FleetKeys keys = fleet.keys();
  const std::string current = signing_key_id(keys);
  // First, so that a stranger's ring neither gets a key made nor has any published.
  const auto held = current.empty() ? std::nullopt : std::optional(require_signer(ring, current));
  const std::string own = ring.active().key_id;
  publish_ring(fleet, ring, keys);
  if (held && !could_sign_next(keys, own)) return *held;
  fleet.sign_with(own, current);
  return require_signer(ring, signing_key_id(fleet.keys()));
}

std::string impose_signer(store::Fleet& fleet, const signing::KeyRing& ring) {
  const std::string own = ring.active().key_id;
  for (FleetKeys keys = fleet.keys(); signing_key_id(keys) != own; keys = fleet.keys()) {
    publish_ring(fleet, ring, keys);
    fleet.sign_with(own, signing_key_id(keys));
  }
  return own;
}

std::optional<signing::PublicKey> published_key(store::Fleet& fleet, const signing::KeyRing& ring,
                                                const std::string& id) {
  for (const store::FleetKey& known : fleet.keys()) {
    if (known.id == id) return known.standing == store::Standing::withdrawn ? std::nullopt : std::optional(known.key);
  }
  return ring.find(id);
}

}  // namespace proofgate::app
