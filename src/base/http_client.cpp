#include "base/http_client.hpp"

#include <array>
#include <condition_variable>
#include <exception>
#include <list>
#include <mutex>
#include <thread>

#include "base/curl_library.hpp"
#include "base/environment.hpp"
#include "base/text.hpp"

namespace proofgate::base {
namespace {

std::string past_limit(const HttpRequest& request) {
  return "the response is larger than " + format_bytes(request.max_response_bytes);
}

// libcurl reads none of these itself.
std::optional<std::string> ca_file_from_environment() {
  const auto bundle = variable("CURL_CA_BUNDLE");
  return bundle ? bundle : variable("SSL_CERT_FILE");
}

// One transfer in flight. It stays at its address, which libcurl holds.
class ActiveTransfer {
 public:
  ActiveTransfer(HttpTransfer transfer, CURLM* multi) : transfer_(std::move(transfer)), multi_(multi) {
    if (!handle_) throw Error("libcurl cannot start a request");
    configure(transfer_.request);
    curl_.multi_add_handle(multi_, handle_.get());
  }
  ActiveTransfer(const ActiveTransfer&) = delete;
  ActiveTransfer& operator=(const ActiveTransfer&) = delete;
  ~ActiveTransfer() { curl_.multi_remove_handle(multi_, handle_.get()); }

  CURL* handle() const { return handle_.get(); }

  void end(CURLcode code) {
    if (failure_) std::rethrow_exception(failure_);
    long status = 0;
    curl_.easy_getinfo(handle_.get(), CURLINFO_RESPONSE_CODE, &status);
    response_.status = static_cast<int>(status);
    const char* url = nullptr;
    curl_.easy_getinfo(handle_.get(), CURLINFO_EFFECTIVE_URL, &url);
    response_.url = url == nullptr ? "" : url;
    std::string error;
    if (received_ > transfer_.request.max_response_bytes) {
      error = past_limit(transfer_.request);
    } else if (code != CURLE_OK) {
      error = error_text_.data();
      // libcurl quotes a proxy's address that it cannot use, password and all.
      if (error.empty() || error.contains('@')) error = curl_.easy_strerror(code);
    }
    transfer_.on_end(std::move(response_), error);
  }

 private:
  template <typename Value>
  void set(CURLoption option, Value value) {
    if (curl_.easy_setopt(handle_.get(), option, value) != CURLE_OK) throw NetworkError("libcurl refused the request");
  }

  void configure_connection(const HttpRequest& request) {
    const auto authorities = request.ca_file ? request.ca_file : ca_file_from_environment();
    for (const auto& [option, text] : {std::pair{CURLOPT_CAINFO, &authorities},
                                       {CURLOPT_PROXY_CAINFO, &authorities},
                                       {CURLOPT_PROXY, &request.proxy},
                                       {CURLOPT_NOPROXY, &request.no_proxy},
                                       {CURLOPT_SSLCERT, &request.client_certificate},
                                       {CURLOPT_SSLKEY, &request.client_key}}) {
      if (*text) set(option, (*text)->c_str());
    }
    if (request.uses_netrc) set(CURLOPT_NETRC, long{CURL_NETRC_OPTIONAL});
    if (const auto file = variable("NETRC")) set(CURLOPT_NETRC_FILE, file->c_str());
    if (!request.accepts_any_certificate_unsafe) return;
    for (const CURLoption check :
         {CURLOPT_SSL_VERIFYPEER, CURLOPT_SSL_VERIFYHOST, CURLOPT_PROXY_SSL_VERIFYPEER, CURLOPT_PROXY_SSL_VERIFYHOST}) {
      set(check, 0L);
    }
  }

  void configure(const HttpRequest& request) {
    set(CURLOPT_URL, request.url.c_str());
    constexpr long k_web_protocols = CURLPROTO_HTTP | CURLPROTO_HTTPS;
    set(CURLOPT_PROTOCOLS, k_web_protocols);
    set(CURLOPT_REDIR_PROTOCOLS, request.url.starts_with("https:") ? long{CURLPROTO_HTTPS} : k_web_protocols);
    set(CURLOPT_FOLLOWLOCATION, request.follow_redirects ? 1L : 0L);
    set(CURLOPT_MAXREDIRS, 5L);
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_PIPEWAIT, request.url.starts_with("https:") ? 1L : 0L);
    set(CURLOPT_CONNECTTIMEOUT, 30L);
    set(CURLOPT_LOW_SPEED_LIMIT, 1L);
    set(CURLOPT_LOW_SPEED_TIME, static_cast<long>(request.stall_limit.count()));
    set(CURLOPT_USERAGENT, "proofgate/" PROOFGATE_VERSION);
    set(CURLOPT_ERRORBUFFER, error_text_.data());
    set(CURLOPT_WRITEFUNCTION, &take_body);
    set(CURLOPT_WRITEDATA, this);
    set(CURLOPT_HEADERFUNCTION, &take_header);
    set(CURLOPT_HEADERDATA, this);
    if (request.accepts_compression) set(CURLOPT_ACCEPT_ENCODING, "");
    configure_connection(request);
    if (request.body) {
      set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.body->size()));
      set(CURLOPT_POSTFIELDS, request.body->data());
    }
    for (const auto& [name, value] : request.headers) {
      const std::string line = fmt::format("{}: {}", name, value);
      if (line.find_first_of(std::string_view("\r\n\0", 3)) != std::string::npos) {
        throw NetworkError(fmt::format("the header {} holds a line break", printable(name)));
      }
      headers_.reset(curl_.slist_append(headers_.release(), line.c_str()));
    }
    set(CURLOPT_HTTPHEADER, headers_.get());
  }

  static std::size_t take_body(char* data, std::size_t /*one*/, std::size_t size, void* context) {
    auto& self = *static_cast<ActiveTransfer*>(context);
    self.received_ += size;
    if (self.received_ > self.transfer_.request.max_response_bytes) return 0;
    try {
      self.transfer_.on_body({data, size});
      return size;
    } catch (...) {
      // An exception may not cross libcurl's C frames.
      self.failure_ = std::current_exception();
      return 0;
    }
  }

  static std::size_t take_header(char* data, std::size_t /*one*/, std::size_t size, void* context) {
    auto& headers = static_cast<ActiveTransfer*>(context)->response_.headers;
    const std::string_view line(data, size);
    if (line.starts_with("HTTP/")) {
      headers.clear();
    } else if (const auto [name, value] = cut(line, ":"); !value.empty()) {
      headers[ascii_lower(name)] = trim(value);
    }
    return size;
  }

  const CurlLibrary& curl_ = CurlLibrary::get();
  HttpTransfer transfer_;
  CURLM* multi_;
  HttpResponse response_;
  std::uint64_t received_ = 0;
  std::exception_ptr failure_;
  std::array<char, CURL_ERROR_SIZE> error_text_{};
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers_{nullptr, curl_.slist_free_all};
  std::unique_ptr<CURL, void (*)(CURL*)> handle_{curl_.easy_init(), curl_.easy_cleanup};
};

class Transfers {
 public:
  std::size_t size() const { return active_.size(); }
  void add(HttpTransfer transfer) { active_.emplace_back(std::move(transfer), multi_.get()); }
  // Safe on any thread.
  void wake() const { curl_.multi_wakeup(multi_.get()); }

  // Waits a little for the network, and ends those that are done.
  void advance() {
    int count = 0;
    if (curl_.multi_poll(multi_.get(), nullptr, 0, Deadline::k_poll_interval.count(), nullptr) != CURLM_OK ||
        curl_.multi_perform(multi_.get(), &count) != CURLM_OK) {
      throw NetworkError("libcurl failed");
    }
    while (const CURLMsg* message = curl_.multi_info_read(multi_.get(), &count)) {
      const auto ended = std::ranges::find(active_, message->easy_handle, &ActiveTransfer::handle);
      ended->end(message->data.result);
      active_.erase(ended);
    }
  }

 private:
  const CurlLibrary& curl_ = CurlLibrary::get();
  std::unique_ptr<CURLM, CURLMcode (*)(CURLM*)> multi_{curl_.multi_init(), curl_.multi_cleanup};
  std::list<ActiveTransfer> active_;
};

}  // namespace

void http_transfer(const std::function<std::optional<HttpTransfer>()>& next, std::size_t parallel,
                   const Deadline& deadline) {
  Transfers transfers;
  for (;;) {
    deadline.check();
    while (transfers.size() < parallel) {
      auto transfer = next();
      if (!transfer) break;
      transfers.add(std::move(*transfer));
    }
    if (transfers.size() == 0) return;
    transfers.advance();
  }
}

// One failure ends the loop, and every transfer with it.
class HttpConnections::Loop {
 public:
  Loop(std::size_t parallel, Deadline deadline) : parallel_(parallel), deadline_(std::move(deadline)) {}

  void transfer(HttpTransfer transfer) {
    bool has_ended = false;
    transfer.on_end = [&, on_end = std::move(transfer.on_end)](HttpResponse response, const std::string& error) {
      on_end(std::move(response), error);
      const std::scoped_lock lock(mutex_);
      has_ended = true;
      changed_.notify_all();
    };
    std::unique_lock lock(mutex_);
    waiting_.push_back(std::move(transfer));
    transfers_.wake();
    changed_.wait(lock, [&] { return has_ended || failure_; });
    if (!has_ended) std::rethrow_exception(failure_);
  }

 private:
  void run(const std::stop_token& stop) {
    try {
      while (!stop.stop_requested()) {
        deadline_.check();
        for (const std::scoped_lock lock(mutex_); !waiting_.empty() && transfers_.size() < parallel_;
             waiting_.pop_front())
          transfers_.add(std::move(waiting_.front()));
        transfers_.advance();
      }
    } catch (const std::exception&) {
      const std::scoped_lock lock(mutex_);
      failure_ = std::current_exception();
      changed_.notify_all();
    }
  }

  std::size_t parallel_;
  Deadline deadline_;
  Transfers transfers_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<HttpTransfer> waiting_;
  std::exception_ptr failure_;
  std::jthread thread_{[this](const std::stop_token& stop) {
    const std::stop_callback waker(stop, [this] { transfers_.wake(); });
    run(stop);
  }};
};

HttpConnections::HttpConnections(std::size_t parallel, Deadline deadline)
    : loop_(std::make_unique<Loop>(parallel, std::move(deadline))) {}

HttpConnections::~HttpConnections() = default;

void HttpConnections::transfer(HttpTransfer transfer) { loop_->transfer(std::move(transfer)); }

std::optional<std::string> resolve_url(const std::string& base, const std::string& reference) {
  const CurlLibrary& curl = CurlLibrary::get();
  const std::unique_ptr<CURLU, void (*)(CURLU*)> url(curl.url(), curl.url_cleanup);
  char* text = nullptr;
  if (curl.url_set(url.get(), CURLUPART_URL, base.c_str(), 0) != CURLUE_OK ||
      curl.url_set(url.get(), CURLUPART_URL, reference.c_str(), 0) != CURLUE_OK ||
      curl.url_get(url.get(), CURLUPART_URL, &text, 0) != CURLUE_OK) {
    return std::nullopt;
  }
  return std::unique_ptr<char, void (*)(void*)>(text, curl.free).get();
}

HttpResponse http_fetch(const HttpRequest& request, const Deadline& deadline) {
  HttpResponse result;
  std::string body;
  std::optional<HttpTransfer> only = HttpTransfer{
      .request = request,
      .on_body =
          [&](std::string_view chunk) {
            body += chunk;
            if (body.size() > request.max_response_bytes) throw ResponseTooLarge(past_limit(request));
          },
      .on_end =
          [&](HttpResponse response, const std::string& network_error) {
            if (!network_error.empty()) throw NetworkError(network_error);
            result = std::move(response);
          },
  };
  // The limit is applied above, where it can have an error of its own.
  only->request.max_response_bytes = std::numeric_limits<std::uint64_t>::max();
  http_transfer([&] { return std::exchange(only, std::nullopt); }, 1, deadline);
  result.body = std::move(body);
  return result;
}

}  // namespace proofgate::base
