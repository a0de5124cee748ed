#pragma once

#include <boost/beast/http/basic_parser.hpp>

#include "base/text.hpp"
#include "http/server.hpp"

namespace proofgate::http {

struct Refused {
  Refusal refusal;
  std::size_t limit = 0;
};

// Beast's parser, writing straight into a Request.
class RequestParser final : public boost::beast::http::basic_parser<true> {
 public:
  explicit RequestParser(Request& request) : request_(request) { body_limit(boost::none); }

  void limit_body(std::size_t max_bytes) {
    max_body_bytes_ = max_bytes;
    if (content_length().value_or(0) > max_bytes) throw Refused{Refusal::body_too_large, max_bytes};
  }

  bool takes_chunks() const { return takes_chunks_; }

 private:
  using Text = boost::beast::string_view;
  using error_code = boost::system::error_code;

  void on_request_impl(boost::beast::http::verb, Text method, Text target, int version, error_code&) override {
    takes_chunks_ = version >= 11;
    request_.method = method;
    std::tie(request_.path, request_.query) = base::cut(target, "?");
  }
  void on_field_impl(boost::beast::http::field, Text name, Text value, error_code&) override {
    // A trailer would arrive after the head was checked.
    if (is_header_done()) return;
    const auto [field, is_new] = request_.headers.try_emplace(base::ascii_lower(name));
    field->second.append(is_new ? "" : ", ").append(value);
  }
  void on_header_impl(error_code&) override {
    // Beast would take such a body for the next request.
    if (request_.header("transfer-encoding") && !chunked()) throw Refused{Refusal::malformed};
  }
  void on_chunk_header_impl(std::uint64_t size, Text, error_code&) override {
    if (size > max_body_bytes_ - request_.body.size()) throw Refused{Refusal::body_too_large, max_body_bytes_};
  }
  std::size_t on_body_impl(Text bytes, error_code&) override {
    request_.body.append(bytes);
    return bytes.size();
  }
  std::size_t on_chunk_body_impl(std::uint64_t, Text bytes, error_code& error) override {
    return on_body_impl(bytes, error);
  }
  void on_response_impl(int, Text, int, error_code&) override {}
  void on_body_init_impl(const boost::optional<std::uint64_t>&, error_code&) override {}
  void on_finish_impl(error_code&) override {}

  Request& request_;
  std::size_t max_body_bytes_ = 0;
  bool takes_chunks_ = false;
};

}  // namespace proofgate::http
