#include "sandbox/stub_resolver.hpp"

#include <netinet/in.h>
#include <sys/socket.h>

#include <array>

#include "base/text.hpp"

namespace proofgate::sandbox {

std::optional<NameLookup> read_name_lookup(std::string_view packet) {
  constexpr std::size_t k_header_bytes = 12;
  constexpr std::size_t k_type_and_class_bytes = 4;
  std::string name;
  std::size_t at = k_header_bytes;
  while (at < packet.size() && packet[at] != 0) {
    const auto length = static_cast<unsigned char>(packet[at]);
    if (length > 63) return std::nullopt;
    if (!name.empty()) name += '.';
    for (const unsigned char letter : packet.substr(at + 1, length)) {
      name += std::isalnum(letter) != 0 || letter == '-' || letter == '_' ? static_cast<char>(letter) : '?';
    }
    at += 1 + length;
  }
  const std::size_t end = at + 1 + k_type_and_class_bytes;
  if (end > packet.size() || (packet[2] & 0x80) != 0) return std::nullopt;

  // Flags: a response, recursion available, NXDOMAIN. Counts: the one question and nothing else.
  constexpr std::string_view k_flags_and_counts("\x81\x83\0\1\0\0\0\0\0\0", 10);
  return NameLookup{base::ascii_lower(name), std::string(packet.substr(0, end)).replace(2, 10, k_flags_and_counts)};
}

std::vector<std::string> refuse_name_lookups(int socket) {
  std::vector<std::string> names;
  for (int count = 0; count < 256; ++count) {
    std::array<char, 512> packet{};
    sockaddr_in sender{};
    socklen_t sender_size = sizeof sender;
    auto* address = reinterpret_cast<sockaddr*>(&sender);
    const auto size = recvfrom(socket, packet.data(), packet.size(), MSG_DONTWAIT, address, &sender_size);
    if (size < 0) break;
    if (auto lookup = read_name_lookup({packet.data(), static_cast<std::size_t>(size)})) {
      sendto(socket, lookup->refusal.data(), lookup->refusal.size(), MSG_DONTWAIT, address, sender_size);
      names.push_back(std::move(lookup->name));
    }
  }
  return names;
}

}  // namespace proofgate::sandbox
