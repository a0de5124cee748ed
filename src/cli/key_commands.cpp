#include "app/settings/home.hpp"
#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "cli/output.hpp"
#include "evidence/receipt.hpp"

namespace proofgate::cli {
namespace {

signing::KeyRing home_key_ring() { return signing::KeyRing(app::Home::from_environment().keys()); }

ExitCode print_key(const Arguments& arguments, const std::string& id, const signing::PublicKey& key,
                   const std::string& text) {
  print_either(arguments, evidence::public_key_json(id, key), Text().add(text));
  return ExitCode::success;
}

ExitCode list_keys(const Arguments& arguments) {
  const signing::KeyRing ring = home_key_ring();
  if (ring.list().empty()) ring.active();
  Json list = Json::array();
  Text text;
  for (const signing::KnownKey& known : ring.list()) {
    list.push_back(evidence::public_key_json(known.id, known.key));
    list.back()["role"] = base::name_of(known.role);
    text.line(fmt::format("{:<8} {}", base::name_of(known.role), known.id));
  }
  print_either(arguments, list, text);
  return ExitCode::success;
}

ExitCode export_key(const Arguments& arguments) {
  const signing::KeyRing ring = home_key_ring();
  const std::string id = arguments.has("ID") ? *arguments.value("ID") : ring.active().key_id;
  const auto key = ring.find(id);
  if (!key) throw base::UsageError(fmt::format("There is no key {}. `proofgate keys list` shows them.", id));
  return print_key(arguments, id, *key, key->pem());
}

ExitCode rotate_key(const Arguments& arguments) {
  const signing::Signer signer = home_key_ring().rotate();
  return print_key(arguments, signer.key_id, signer.key.public_key(),
                   fmt::format("{} signs from now on. Earlier keys still verify what they signed.\n", signer.key_id));
}

ExitCode trust_key(const Arguments& arguments) {
  const app::GivenKey given = read_key_argument(*arguments.value("KEY"));
  const std::string id = given.id.value_or(given.key.derived_id());
  home_key_ring().trust(id, given.key);
  return print_key(arguments, id, given.key, fmt::format("Evidence signed by {} is trusted from now on.\n", id));
}

}  // namespace

std::vector<Command> key_commands() {
  return {{"keys", "Manage the signing key and trusted keys"},
          {"keys list", "List the keys", {}, list_keys},
          {"keys export", "Print a public key as PEM", {{"ID", "Default: the active key"}}, export_key},
          {"keys rotate", "Sign with a new key from now on", {}, rotate_key},
          {"keys trust",
           "Accept evidence that another key signed",
           {{"KEY", "[ID=]PEM: a public key's file. A Proofgate key needs no ID", Option::Takes::required_value}},
           trust_key}};
}

}  // namespace proofgate::cli
