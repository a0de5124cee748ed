#include "gate/claims/expression.hpp"

#include "base/text.hpp"

namespace proofgate::gate {
namespace {

class NoExpression : public std::exception {};

// sum     = product {("+" | "-") product}
// product = signed {("*" | "/") signed}
// signed  = "-" signed | atom ["^" signed]
// atom    = "(" sum ")" | [currency] number [scale] [currency]
class ExpressionReader {
 public:
  explicit ExpressionReader(std::span<const ClaimToken> tokens) : rest_(tokens) {}

  Quantity whole() {
    Quantity result = sum();
    require(rest_.empty());
    return result;
  }

 private:
  static constexpr int k_max_depth = 64;

  static void require(bool condition) {
    if (!condition) throw NoExpression();
  }

  static Quantity computed(Fraction value, bool percent = false) {
    return {.value = std::move(value), .percent = percent, .computed = true};
  }

  const ClaimToken* take(TokenKind kind) {
    if (rest_.empty() || rest_.front().kind != kind) return nullptr;
    const ClaimToken* token = &rest_.front();
    rest_ = rest_.subspan(1);
    return token;
  }

  Quantity sum() {
    Quantity left = product();
    for (;;) {
      const bool adds = take(TokenKind::plus) != nullptr;
      if (!adds && take(TokenKind::minus) == nullptr) return left;
      const Quantity right = product();
      // "1 + 5%" is 1.05 on either reading; "100 + 10%" is not.
      require(left.percent == right.percent || left.value == Fraction("1"));
      left = computed(adds ? left.value + right.value : left.value - right.value, left.percent);
    }
  }

  Quantity product() {
    Quantity left = signed_power();
    for (;;) {
      const bool multiplies = take(TokenKind::times) != nullptr;
      if (!multiplies && take(TokenKind::divided) == nullptr) return left;
      const Quantity right = signed_power();
      require(multiplies || !right.value.is_zero());
      left = computed(multiplies ? left.value * right.value : left.value / right.value);
    }
  }

  Quantity signed_power() {
    require(++depth_ <= k_max_depth);
    const bool negative = take(TokenKind::minus) != nullptr;
    Quantity result = negative ? signed_power() : atom();
    if (negative) {
      result.value = -result.value;
    } else if (take(TokenKind::power) != nullptr) {
      const auto exponent = base::parse_number<std::int16_t>(signed_power().value.text());
      require(exponent && (*exponent > 0 || !result.value.is_zero()));
      const Fraction raised = result.value.power(std::abs(*exponent));
      result = computed(*exponent < 0 ? Fraction("1") / raised : raised);
    }
    --depth_;
    return result;
  }

  Quantity atom() {
    if (take(TokenKind::open) != nullptr) {
      Quantity inner = sum();
      require(take(TokenKind::close) != nullptr);
      return inner;
    }
    take(TokenKind::currency);
    const ClaimToken* number = take(TokenKind::number);
    require(number != nullptr);
    const ClaimToken* scale = take(TokenKind::scale);
    take(TokenKind::currency);
    const Fraction factor(scale != nullptr ? scale->value : "1");
    const std::size_t places = base::cut(number->value, ".").second.size();
    return {.value = Fraction(number->value) * factor,
            .rounding = Fraction("0." + std::string(places, '0') + "5") * factor,
            .percent = scale != nullptr && factor < Fraction("1")};
  }

  std::span<const ClaimToken> rest_;
  int depth_ = 0;
};

}  // namespace

std::optional<Quantity> evaluate_expression(std::span<const ClaimToken> tokens) {
  try {
    return ExpressionReader(tokens).whole();
  } catch (const NoExpression&) {
    return std::nullopt;
  }
}

}  // namespace proofgate::gate
