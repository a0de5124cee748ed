#include "cli/input.hpp"

#include <unistd.h>

#include "base/fd.hpp"
#include "base/text.hpp"

namespace proofgate::cli {

std::string read_input(const std::string& path, std::size_t max_bytes) {
  try {
    return path == "-" ? base::read_all(STDIN_FILENO, max_bytes, "standard input") : base::read_file(path, max_bytes);
  } catch (const base::Error& failure) {
    throw base::UsageError(failure.what());
  }
}

app::GivenKey read_key_argument(const std::string& argument) {
  constexpr std::string_view k_pem_start = "-----BEGIN";
  std::error_code absent;
  const bool has_id = argument.find('=') < argument.find(k_pem_start) && !fs::exists(argument, absent);
  const auto [id, rest] = base::cut(argument, "=");
  const std::string pem = has_id ? std::string(rest) : argument;
  const bool is_text = pem.contains(k_pem_start);
  const std::string text = is_text ? pem : read_input(pem, base::k_mib);
  try {
    return {has_id ? std::optional(std::string(id)) : std::nullopt, signing::PublicKey::from_pem(text)};
  } catch (const base::UsageError& failure) {
    throw base::UsageError(fmt::format("{}: {}", is_text ? "the key" : pem, failure.what()));
  }
}

}  // namespace proofgate::cli
