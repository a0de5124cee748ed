#pragma once

#include "store/fleet.hpp"
#include "store/postgres/postgres_address.hpp"

namespace proofgate::store {

// Takes a connection of its own, and makes a new one whenever that is lost.
std::unique_ptr<Subscription> listen_for(News news, PostgresAddress address, std::function<void()> on_news);

}  // namespace proofgate::store
