#include "store/postgres/postgres_address.hpp"

#include <re2/re2.h>

#include <map>
#include <memory>

#include "base/error.hpp"
#include "base/text.hpp"
#include "store/postgres/libpq_library.hpp"

namespace proofgate::store {
namespace {

[[noreturn]] void refuse_database_url() {
  throw base::UsageError(
      "PROOFGATE_DATABASE must look like postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with any of @ / ? % in the "
      "password percent-encoded. Unset it to use SQLite.");
}

}  // namespace

PostgresAddress::PostgresAddress(std::string_view url) : url_(base::trim(url)) {
  if (!url_.starts_with("postgresql://") && !url_.starts_with("postgres://")) refuse_database_url();
  const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(
      libpq().parse_options(url_.c_str(), nullptr), libpq().free_options);
  if (!options) refuse_database_url();
  std::map<std::string, std::string> given;
  for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
    if (option->val != nullptr) given[option->keyword] = option->val;
  }
  // The rest of a password that was not encoded lands in these, and libpq's messages would show it.
  const std::string& port = given["port"];
  if (given["host"].contains('@') || given["dbname"].contains('@') || !RE2::FullMatch(port, "[0-9,]*")) {
    refuse_database_url();
  }
  description_ = base::printable(
      fmt::format("postgresql://{}{}{}{}{}/{}", given["user"], given["user"].empty() ? "" : "@",
                  base::percent_escaped(given["host"], "/"), port.empty() ? "" : ":", port, given["dbname"]));
}

}  // namespace proofgate::store
