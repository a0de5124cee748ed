#include "gate/rules/actions/fields.hpp"

#include "base/text.hpp"
#include "gate/rules/language/vocabulary.hpp"
#include "gate/rules/language/words.hpp"

namespace proofgate::gate::rules {
namespace {

Field field_named(std::string_view words) {
  for (const char* name : enum_names(Field{})) {
    if (base::contains(facts("field", name), words)) return *base::enum_named<Field>(name);
  }
  return words.empty() ? Field::plain : Field::other;
}

}  // namespace

FieldName::FieldName(std::string_view name) {
  for (const std::string all = spaced(name); const std::string_view word : base::split(all, ' ')) {
    if (const Term term = english_term(word); term.is(Kind::currency, Kind::asset) && term.key != "cent") {
      currency = term;
    } else if (word == "cents" || word == "minor") {
      minor = true;
    } else if (!word.empty()) {
      words.append(words.empty() ? "" : " ").append(word);
    }
  }
  field = words.empty() && (currency || minor) ? Field::total : field_named(words);
}

}  // namespace proofgate::gate::rules
