#pragma once

#include <compare>
#include <memory>
#include <string>

#include "base/error.hpp"

struct bignum_st;

namespace proofgate::gate {

// The result would have more digits than are worth computing.
class NumberTooLarge : public base::Error {
 public:
  NumberTooLarge() : Error("the number is too large") {}
};

// An exact rational number. Operations throw NumberTooLarge past about 2,400 digits.
class Fraction {
 public:
  // Decimal digits, with a point or without.
  explicit Fraction(std::string_view decimal);

  Fraction operator+(const Fraction& other) const;
  Fraction operator-(const Fraction& other) const;
  Fraction operator*(const Fraction& other) const;
  // `other` may not be zero.
  Fraction operator/(const Fraction& other) const;
  Fraction operator-() const;
  Fraction power(unsigned exponent) const;

  std::strong_ordering operator<=>(const Fraction& other) const;
  bool operator==(const Fraction& other) const { return (*this <=> other) == std::strong_ordering::equal; }
  bool is_zero() const;

  // In decimal, ending in "…" when there are more than 12 places.
  std::string text() const;

 private:
  using Integer = std::shared_ptr<bignum_st>;
  Fraction(Integer numerator, Integer denominator);

  Integer numerator_;
  // Positive. The fraction is not reduced: that costs more than the few operations of a claim save.
  Integer denominator_;
};

}  // namespace proofgate::gate
