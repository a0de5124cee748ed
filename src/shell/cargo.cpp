#include "base/text.hpp"
#include "shell/readers.hpp"

namespace proofgate::shell {
namespace {

void read_crate_publish(Interpreter& interpreter, const Invocation& call, const Site& site) {
  Effect effect = describe(call, site);
  if (!effect.shipment) return interpreter.add(std::move(effect));
  Word& folder = effect.shipment->folder;
  effect.shipment->kind = Shipment::Kind::package;
  if (const auto manifest = call.value_of("--manifest-path")) {
    const std::size_t slash = manifest->text.rfind('/');
    folder = resolved(folder, {slash == std::string::npos ? "." : manifest->text.substr(0, slash), manifest->known});
  }
  PackageSelection selection{.folder = folder.text, .all = call.has("--workspace")};
  for (const Option& option : call.options()) {
    if (option.value && option.spellings.contains("--package")) selection.names.push_back(option.value->text);
  }
  const bool is_here = folder.known && site.origin.machine == Origin::Machine::local;
  const auto crates = is_here ? interpreter.surroundings().crate_folders(selection) : std::vector<std::string>();
  if (crates.empty()) interpreter.add(effect);
  for (const std::string& crate : crates) {
    folder = {crate};
    interpreter.add(effect);
  }
}

}  // namespace

void read_cargo(Interpreter& interpreter, const Invocation& call, const Site& site) {
  if (call.name() == "cargo publish") return read_crate_publish(interpreter, call, site);
  if (call.operands().empty()) return interpreter.add(describe(call, site));
  const Operand& name = call.operands()[0];
  Words words = call.words();
  const auto place = words.begin() + static_cast<std::ptrdiff_t>(name.place);
  // It picks a toolchain.
  if (name.word.text.starts_with('+')) {
    words.erase(place);
    return interpreter.run_command(std::move(words), site);
  }
  if (!name.word.known) return interpreter.add_hidden(quoted(words), site);
  const auto alias = site.origin.machine == Origin::Machine::local
                         ? interpreter.surroundings().cargo_alias(site.folder.text, name.word.text)
                         : std::vector<std::string>();
  if (alias.empty()) return interpreter.add(describe(call, site));
  Words meant;
  std::ranges::transform(alias, std::back_inserter(meant), [](const std::string& text) { return Word{text}; });
  words.insert(words.erase(place), meant.begin(), meant.end());
  interpreter.run_command(std::move(words), site);
}

}  // namespace proofgate::shell
