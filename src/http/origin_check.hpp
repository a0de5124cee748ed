#pragma once

#include "http/message.hpp"

namespace proofgate::http {

// Keeps web pages from driving the service. A page on another origin names itself in Origin; one that has pointed
// its own name at this machine (DNS rebinding) names itself in Host.
class OriginCheck {
 public:
  // `public_url` is where a proxy offers the service, or empty.
  OriginCheck(const Address& listening, std::string public_url);

  // Throws Problem.
  void check(const Request& request) const;
  // The URL by which a request that passed the check reached us.
  std::string base_url(const Request& request) const;

 private:
  bool loopback_only_;
  std::string public_url_;
};

}  // namespace proofgate::http
