#include "store/postgres/listener.hpp"

#include <thread>

#include "store/postgres/postgres_connection.hpp"

namespace proofgate::store {
namespace {

class Listener final : public Subscription {
 public:
  Listener(News news, PostgresAddress address, std::function<void()> on_news)
      : news_(news),
        address_(std::move(address)),
        on_news_(std::move(on_news)),
        thread_([this](const std::stop_token& stop) { keep_listening(stop); }) {}

 private:
  static constexpr std::chrono::milliseconds k_look_interval{250};

  void keep_listening(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      try {
        PostgresConnection connection(address_);
        connection.execute(news_ == News::queue ? "LISTEN proofgate_queue" : "LISTEN proofgate_reports");
        // Anything may have happened while nobody listened.
        on_news_();
        while (!stop.stop_requested()) {
          if (connection.await_notification(k_look_interval)) on_news_();
        }
      } catch (const base::Error&) {
        // The subscriber's polling meets the same failure, and reports it.
        std::this_thread::sleep_for(k_look_interval);
      }
    }
  }

  News news_;
  PostgresAddress address_;
  std::function<void()> on_news_;
  std::jthread thread_;
};

}  // namespace

std::unique_ptr<Subscription> listen_for(News news, PostgresAddress address, std::function<void()> on_news) {
  return std::make_unique<Listener>(news, std::move(address), std::move(on_news));
}

}  // namespace proofgate::store
