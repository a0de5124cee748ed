// Prints how many Ed25519 signatures libsodium checks in a second on one core, for a message of the given size.
#include <sodium.h>

#include <array>
#include <chrono>
#include <cstdio>
#include <string>
#include <vector>

int main(int count, char** words) {
  if (count != 2 || sodium_init() < 0) return 2;
  const std::vector<unsigned char> message(std::stoul(words[1]), 'm');
  std::array<unsigned char, crypto_sign_PUBLICKEYBYTES> public_key{};
  std::array<unsigned char, crypto_sign_SECRETKEYBYTES> secret_key{};
  std::array<unsigned char, crypto_sign_BYTES> signature{};
  crypto_sign_keypair(public_key.data(), secret_key.data());
  crypto_sign_detached(signature.data(), nullptr, message.data(), message.size(), secret_key.data());

  constexpr int k_checks = 10'000;
  const auto start = std::chrono::steady_clock::now();
  for (int check = 0; check < k_checks; ++check) {
    if (crypto_sign_verify_detached(signature.data(), message.data(), message.size(), public_key.data()) != 0) return 1;
  }
  std::printf("%f\n", k_checks / std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
}
