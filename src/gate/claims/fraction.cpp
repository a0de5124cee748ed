#include "gate/claims/fraction.hpp"

#include "base/crypto_library.hpp"
#include "base/text.hpp"

namespace proofgate::gate {
namespace {

using BigInteger = std::shared_ptr<BIGNUM>;

constexpr int k_max_fraction_bits = 8192;
constexpr std::size_t k_places_shown = 12;

// Runs one of OpenSSL's operations, which fail only for want of memory.
template <typename Operation>
BigInteger big_result(Operation operation) {
  BigInteger result(base::crypto().bn_new(), base::crypto().bn_free);
  const std::unique_ptr<BN_CTX, void (*)(BN_CTX*)> scratch(base::crypto().bn_ctx_new(), base::crypto().bn_ctx_free);
  if (!result || !scratch || operation(result.get(), scratch.get()) == 0) throw std::bad_alloc();
  return result;
}

BigInteger big_from(const std::string& digits) {
  return big_result([&](BIGNUM* result, BN_CTX*) { return base::crypto().bn_dec2bn(&result, digits.c_str()); });
}

BigInteger big_product(const BigInteger& left, const BigInteger& right) {
  return big_result(
      [&](BIGNUM* result, BN_CTX* scratch) { return base::crypto().bn_mul(result, left.get(), right.get(), scratch); });
}

BigInteger big_sum(const BigInteger& left, const BigInteger& right) {
  return big_result([&](BIGNUM* result, BN_CTX*) { return base::crypto().bn_add(result, left.get(), right.get()); });
}

BigInteger big_power_of_ten(std::size_t exponent) { return big_from("1" + std::string(exponent, '0')); }

}  // namespace

Fraction::Fraction(Integer numerator, Integer denominator)
    : numerator_(std::move(numerator)), denominator_(std::move(denominator)) {
  if (std::max(base::crypto().bn_num_bits(numerator_.get()), base::crypto().bn_num_bits(denominator_.get())) >
      k_max_fraction_bits) {
    throw NumberTooLarge();
  }
}

Fraction::Fraction(std::string_view decimal) {
  if (decimal.size() > k_max_fraction_bits / 4) throw NumberTooLarge();
  const auto [whole, places] = base::cut(decimal, ".");
  numerator_ = big_from(fmt::format("0{}{}", whole, places));
  denominator_ = big_power_of_ten(places.size());
}

Fraction Fraction::operator+(const Fraction& other) const {
  if (base::crypto().bn_cmp(denominator_.get(), other.denominator_.get()) == 0)
    return {big_sum(numerator_, other.numerator_), denominator_};
  return {big_sum(big_product(numerator_, other.denominator_), big_product(other.numerator_, denominator_)),
          big_product(denominator_, other.denominator_)};
}

Fraction Fraction::operator-(const Fraction& other) const { return *this + -other; }

Fraction Fraction::operator-() const { return {big_product(numerator_, big_from("-1")), denominator_}; }

Fraction Fraction::operator*(const Fraction& other) const {
  return {big_product(numerator_, other.numerator_), big_product(denominator_, other.denominator_)};
}

Fraction Fraction::operator/(const Fraction& other) const {
  const BigInteger sign = big_from(base::crypto().bn_is_negative(other.numerator_.get()) != 0 ? "-1" : "1");
  return *this * Fraction(big_product(other.denominator_, sign), big_product(other.numerator_, sign));
}

Fraction Fraction::power(unsigned exponent) const {
  if (exponent == 0) return Fraction("1");
  const Fraction root = power(exponent / 2);
  return exponent % 2 == 0 ? root * root : root * root * *this;
}

std::strong_ordering Fraction::operator<=>(const Fraction& other) const {
  return base::crypto().bn_cmp(big_product(numerator_, other.denominator_).get(),
                               big_product(other.numerator_, denominator_).get()) <=> 0;
}

bool Fraction::is_zero() const { return base::crypto().bn_is_zero(numerator_.get()) != 0; }

std::string Fraction::text() const {
  const BigInteger scaled = big_product(numerator_, big_power_of_ten(k_places_shown));
  const BigInteger remainder = big_from("0");
  const BigInteger quotient = big_result([&](BIGNUM* result, BN_CTX* scratch) {
    return base::crypto().bn_div(result, remainder.get(), scaled.get(), denominator_.get(), scratch);
  });
  base::crypto().bn_set_negative(quotient.get(), 0);
  const std::unique_ptr<char, void (*)(char*)> printed(base::crypto().bn_bn2dec(quotient.get()),
                                                       [](char* text) { base::crypto().free(text, "", 0); });
  if (!printed) throw std::bad_alloc();

  std::string digits = fmt::format("{:0>{}}", printed.get(), k_places_shown + 1);
  digits.insert(digits.size() - k_places_shown, ".");
  if (base::crypto().bn_is_zero(remainder.get()) == 0) {
    digits += "…";
  } else {
    digits.erase(digits.find_last_not_of('0') + 1);
    if (digits.ends_with('.')) digits.pop_back();
  }
  return base::crypto().bn_is_negative(numerator_.get()) != 0 ? "-" + digits : digits;
}

}  // namespace proofgate::gate
