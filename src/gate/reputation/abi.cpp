#include "gate/reputation/abi.hpp"

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace proofgate::gate {

bool is_chain_address(std::string_view text) {
  return text.size() == 42 && text.starts_with("0x") &&
         text.find_first_not_of("0123456789abcdefABCDEF", 2) == std::string_view::npos;
}

std::string abi_number(std::uint64_t value) { return fmt::format("{:064x}", value); }

std::string abi_addresses(const std::vector<std::string>& addresses) {
  std::string hex = abi_number(addresses.size());
  for (const std::string& address : addresses) hex += fmt::format("{:0>64}", base::ascii_lower(address.substr(2)));
  return hex;
}

std::string abi_string(std::string_view text) {
  return abi_number(text.size()) + fmt::format("{:0<{}}", base::to_hex(text), (text.size() + 31) / 32 * 64);
}

std::string_view AbiReader::word(std::size_t index) const {
  if (index >= size_) throw AbiError();
  return bytes_.substr(index * k_word, k_word);
}

std::uint64_t AbiReader::number(std::size_t index) const {
  const std::string_view bytes = word(index);
  if (bytes.find_first_not_of('\0') < k_word - sizeof(std::uint64_t)) throw AbiError();
  std::uint64_t value = 0;
  for (const char byte : bytes) value = value << 8 | static_cast<unsigned char>(byte);
  return value;
}

double AbiReader::signed_number(std::size_t index) const {
  const std::string_view bytes = word(index);
  // In two's complement, -n is the complement of n - 1.
  const bool negative = static_cast<unsigned char>(bytes.front()) >= 0x80;
  double magnitude = 0;
  for (const char byte : bytes) magnitude = magnitude * 256 + static_cast<unsigned char>(negative ? ~byte : byte);
  return negative ? -(magnitude + 1) : magnitude;
}

std::string AbiReader::address(std::size_t index) const { return "0x" + base::to_hex(word(index).substr(12)); }

std::pair<std::string_view, std::uint64_t> AbiReader::pointed_at(std::size_t index) const {
  const std::uint64_t offset = number(index);
  if (offset > bytes_.size()) throw AbiError();
  const std::uint64_t length = AbiReader(bytes_.substr(offset)).number(0);
  return {bytes_.substr(offset + k_word), length};
}

std::string_view AbiReader::text(std::size_t index) const {
  const auto [content, length] = pointed_at(index);
  if (length > content.size()) throw AbiError();
  return content.substr(0, length);
}

AbiReader AbiReader::array(std::size_t index) const {
  const auto [content, length] = pointed_at(index);
  AbiReader items(content);
  if (length > items.size_) throw AbiError();
  items.size_ = length;
  return items;
}

}  // namespace proofgate::gate
