#include "signing/key_ring.hpp"

#include <fcntl.h>
#include <re2/re2.h>
#include <sys/file.h>

#include "base/error.hpp"
#include "base/fd.hpp"
#include "base/text.hpp"

namespace proofgate::signing {
namespace {

// Ids come from receipts and become file names.
bool is_key_id(const std::string& id) {
  static const RE2 pattern("[A-Za-z0-9][A-Za-z0-9._:@+-]{0,127}");
  return RE2::FullMatch(id, pattern);
}

base::Fd lock_folder(const fs::path& folder) {
  base::make_private_folder(folder);
  base::Fd lock = base::Fd::open(folder, O_RDONLY | O_DIRECTORY);
  if (flock(lock.get(), LOCK_EX) != 0) base::throw_errno("cannot lock " + folder.string());
  return lock;
}

template <typename Key>
std::optional<Key> read_key(const fs::path& path) {
  const auto pem = base::read_file_if_present(path);
  if (!pem) return std::nullopt;
  try {
    return Key::from_pem(*pem);
  } catch (const base::UsageError& error) {
    throw base::Error(
        fmt::format("{} is damaged ({}); restore it from a backup, or move it away", path.string(), error.what()));
  }
}

}  // namespace

std::optional<std::string> KeyRing::active_id() const {
  const auto text = base::read_file_if_present(folder_ / "active");
  if (!text) return std::nullopt;
  return std::string(base::trim(base::without_bom(*text)));
}

Signer KeyRing::add_active_key() const {
  PrivateKey key = PrivateKey::generate();
  std::string id = key.public_key().derived_id();
  base::replace_file(folder_ / (id + ".key"), key.pem(), 0600);
  base::replace_file(folder_ / "active", id + "\n", 0600);
  return {std::move(id), std::move(key)};
}

Signer KeyRing::active() const {
  const base::Fd lock = lock_folder(folder_);
  const auto id = active_id();
  if (!id) return add_active_key();
  auto found = signer(*id);
  if (!found) {
    throw base::Error(fmt::format("the signing key {} is missing from {}; restore it, or run `proofgate keys rotate`",
                                  *id, folder_.string()));
  }
  return std::move(*found);
}

std::optional<Signer> KeyRing::signer(const std::string& id) const {
  auto key = is_key_id(id) ? read_key<PrivateKey>(folder_ / (id + ".key")) : std::nullopt;
  if (!key) return std::nullopt;
  return Signer{id, std::move(*key)};
}

Signer KeyRing::rotate() const {
  const base::Fd lock = lock_folder(folder_);
  return add_active_key();
}

void KeyRing::trust(const std::string& id, const PublicKey& key) const {
  if (!is_key_id(id)) {
    throw base::UsageError("a key id has up to 128 letters, digits and ._:@+- and starts with a letter or digit");
  }
  const base::Fd lock = lock_folder(folder_);
  const auto known = find(id);
  if (known && *known != key) {
    throw base::UsageError(fmt::format("the id {} already names another key, in {}", id, folder_.string()));
  }
  if (!known) base::replace_file(folder_ / (id + ".pub"), key.pem(), 0600);
}

std::optional<PublicKey> KeyRing::find(const std::string& id) const {
  if (!is_key_id(id)) return std::nullopt;
  if (const auto own = signer(id)) return own->key.public_key();
  return read_key<PublicKey>(folder_ / (id + ".pub"));
}

std::vector<KnownKey> KeyRing::list() const {
  const auto signing_id = active_id();
  std::vector<KnownKey> keys;
  for (const fs::path& path : base::list_folder(folder_)) {
    const std::string id = path.stem();
    const bool own = path.extension() == ".key";
    if (!own && path.extension() != ".pub") continue;
    const KeyRole own_role = id == signing_id ? KeyRole::active : KeyRole::retired;
    if (auto key = find(id)) keys.push_back({id, own ? own_role : KeyRole::trusted, std::move(*key)});
  }
  std::ranges::stable_sort(keys, {}, &KnownKey::role);
  return keys;
}

}  // namespace proofgate::signing
