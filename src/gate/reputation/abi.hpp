#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"

namespace proofgate::gate {

// The part of Solidity's contract ABI that ERC-8004's registries need. Data is a row of 32-byte words; an array or
// a string stands in the row as an offset to its length, which its content follows.

bool is_chain_address(std::string_view text);

// Encoders return hex digits.
std::string abi_number(std::uint64_t value);
std::string abi_addresses(const std::vector<std::string>& addresses);
std::string abi_string(std::string_view text);

class AbiError : public base::Error {
 public:
  AbiError() : Error("the contract's answer is not ABI data of the expected shape") {}
};

// A view of a tuple or of an array's items. Every read is checked, and throws AbiError.
class AbiReader {
 public:
  explicit AbiReader(std::string_view bytes) : bytes_(bytes), size_(bytes.size() / k_word) {}

  std::size_t size() const { return size_; }
  std::uint64_t number(std::size_t index) const;
  double signed_number(std::size_t index) const;
  // In lower case.
  std::string address(std::size_t index) const;
  std::string_view text(std::size_t index) const;
  AbiReader array(std::size_t index) const;

 private:
  static constexpr std::size_t k_word = 32;

  std::string_view word(std::size_t index) const;
  // What follows the length that word `index` points to, and that length.
  std::pair<std::string_view, std::uint64_t> pointed_at(std::size_t index) const;

  std::string_view bytes_;
  std::size_t size_;
};

}  // namespace proofgate::gate
