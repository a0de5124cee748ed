#include "base/text.hpp"
#include "gate/rules/language/literals.hpp"
#include "gate/rules/language/values.hpp"

namespace proofgate::gate::rules {
namespace {

class DateReader {
 public:
  explicit DateReader(Terms terms) : terms_(std::move(terms)) {}

  Terms run() {
    while (next_ < terms_.size()) {
      const bool quoted = terms_[next_].quoted;
      if (!month_first() && !day_first() && !japanese_date() && !clock_time()) result_.push_back(terms_[next_++]);
      result_.back().quoted = quoted;
    }
    return std::move(result_);
  }

 private:
  const Term& at(std::size_t index) const {
    static const Term end{.kind = Kind::stop};
    return index < terms_.size() ? terms_[index] : end;
  }

  std::optional<int> whole_at(std::size_t index, int low, int high) const {
    return at(index).is(Kind::number) ? at(index).value.whole_between(low, high) : std::nullopt;
  }

  // A day of the month, unless the number counts something else.
  std::optional<int> day_at(std::size_t index) const {
    const Term& after = at(index + 1);
    if (after.is(Kind::clock, Kind::currency) || (after.is(Kind::unit) && after.key != "ordinal")) return std::nullopt;
    return whole_at(index, 1, 31);
  }

  std::size_t after_day(std::size_t index) const {
    return index +
           (at(index + 1).key == "ordinal" || (at(index + 1).is(Kind::filler) && at(index + 1).text == ".") ? 2 : 1);
  }

  bool is_range_at(std::size_t index) const {
    return at(index).text == "-" || at(index).text == "–" || at(index).key == "to" || at(index).group == "to";
  }

  std::string text_until(std::size_t end) const {
    std::string text = at(next_).text;
    for (std::size_t index = next_ + 1; index < end; ++index) {
      text += (at(index).language == Language::japanese || at(index).text.size() == 1 ? "" : " ") + at(index).text;
    }
    return text;
  }

  void emit(const Term& month, int day, std::optional<int> last_day, std::size_t end) {
    std::string year;
    const std::size_t year_index = at(end).key == "," ? end + 1 : end;
    if (whole_at(year_index, 2000, 2100) && !at(year_index + 1).is(Kind::currency, Kind::unit)) {
      year = at(year_index).text;
      end = year_index + 1;
    }
    const int number = base::parse_number<int>(month.key).value();
    result_.push_back(date_term(number, day, year, text_until(end)));
    if (last_day) result_.push_back(date_term(number, *last_day, year, text_until(end)));
    next_ = end;
  }

  bool month_first() {
    const std::size_t index = next_ + (at(next_ + 1).is(Kind::filler) && at(next_ + 1).text == "." ? 2 : 1);
    if (!at(next_).is(Kind::month) || !day_at(index)) return false;
    const std::size_t end = after_day(index);
    const auto last = is_range_at(end) ? day_at(end + 1) : std::nullopt;
    emit(at(next_), *day_at(index), last, last ? after_day(end + 1) : end);
    return true;
  }

  bool day_first() {
    if (!day_at(next_)) return false;
    std::size_t end = after_day(next_);
    const auto last = is_range_at(end) ? day_at(end + 1) : std::nullopt;
    if (last) end = after_day(end + 1);
    if (at(end).text == "of") ++end;
    if (!at(end).is(Kind::month) || (day_at(end + 1) && end == next_ + 1)) return false;
    emit(at(end), *day_at(next_), last, end + 1);
    return true;
  }

  bool japanese_date() {
    const bool has_year = whole_at(next_, 1900, 2200) && at(next_ + 1).text == "年";
    const std::size_t index = next_ + (has_year ? 2 : 0);
    const auto month = whole_at(index, 1, 12);
    const auto day = whole_at(index + 2, 1, 31);
    if (!month || !day || at(index + 1).text != "月" || at(index + 3).text != "日") return false;
    result_.push_back(date_term(*month, *day, has_year ? at(next_).text : "", text_until(index + 4)));
    next_ = index + 4;
    return true;
  }

  bool clock_time() {
    const bool half_first = at(next_).is(Kind::clock) && at(next_).language == Language::japanese;
    const std::size_t index = next_ + (half_first ? 1 : 0);
    const bool written = at(index).is(Kind::time);
    const auto value = written ? at(index).value.whole_between(0, 2359) : whole_at(index, 0, 23);
    if (!value || !at(index + 1).is(Kind::clock)) return false;
    int hour = written ? *value / 100 : *value;
    int minute = written ? *value % 100 : 0;
    std::size_t end = index + 2;
    if (whole_at(end, 0, 59) && at(end + 1).text == "分") {
      minute = *whole_at(end, 0, 59);
      end += 2;
    }
    const std::string& half = at(half_first ? next_ : index + 1).key;
    if (half == "pm" && hour < 12) hour += 12;
    if (half == "am" && hour == 12) hour = 0;
    result_.push_back(time_term(hour, minute, text_until(end)));
    next_ = end;
    return true;
  }

  Terms terms_;
  Terms result_;
  std::size_t next_ = 0;
};

}  // namespace

Terms with_dates(Terms terms) { return DateReader(std::move(terms)).run(); }

}  // namespace proofgate::gate::rules
