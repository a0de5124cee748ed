#include "supply/gateway/gateway.hpp"

#include <fcntl.h>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "evidence/reason.hpp"
#include "supply/address.hpp"
#include "supply/gateway/listed_links.hpp"
#include "supply/retry.hpp"

namespace proofgate::supply {
namespace {

constexpr std::size_t k_parallel_requests = 32;
// Package managers retry after a 5xx, and we have done that already.
constexpr int k_registry_failed = 424;

bool is_absent(int status) { return status == 404 || status == 410; }

// No name is left on disk.
base::Fd taken_file(const fs::path& path) {
  base::Fd file = base::Fd::open(path, O_RDONLY);
  fs::remove(path);
  return file;
}

GatewayAnswer metadata_answer(const Registry& registry, const base::HttpResponse& response, const fs::path& file) {
  GatewayAnswer answer{200, taken_file(file)};
  if (const auto type = response.headers.find("content-type"); type != response.headers.end())
    answer.content_type = type->second;
  if (registry.listed_address() == nullptr) return answer;
  replace_listed_addresses(registry, response.url, answer.body.get(), base::Fd::open(file, O_WRONLY | O_CREAT).get());
  answer.body = taken_file(file);
  return answer;
}

}  // namespace

std::string gateway_address(std::string_view registry_name) {
  return fmt::format("http://127.0.0.1:{}/{}", sandbox::k_gateway_port, registry_name);
}

Gateway::Gateway(int listener, Registries registries, fs::path folder, const Context& context)
    : registries_(std::move(registries)),
      folder_(std::move(folder)),
      context_(context),
      store_(context.cache),
      deadline_(context.deadline.remaining() + std::chrono::seconds(1), stop_),
      connections_(k_parallel_requests, deadline_),
      server_(listener, [this](const GatewayRequest& request) { return answer(request); }) {}

void Gateway::check() const {
  std::unique_lock lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
  const DownloadProgress progress{artifacts_.size(), artifacts_asked_, bytes_};
  lock.unlock();
  if (progress.done < progress.total && progress.bytes > 0) context_.progress(progress);
}

std::map<std::string, ServedArtifact> Gateway::artifacts() const {
  const std::scoped_lock lock(mutex_);
  return artifacts_;
}

std::string Gateway::problem() const {
  const std::scoped_lock lock(mutex_);
  return problem_;
}

void Gateway::note_problem(const std::string& url, const std::string& failure) {
  const std::scoped_lock lock(mutex_);
  if (problem_.empty()) problem_ = fmt::format("{} ({})", address_to_show(url), failure);
}

GatewayAnswer Gateway::answer(const GatewayRequest& request) try {
  const auto [name, rest] = base::cut(request.path, "/");
  const auto named = std::ranges::find(registries_, name, &Registry::name);
  if (named == registries_.end()) return {404};
  const Registry& registry = **named;
  const std::string path(rest);
  if (const auto text = registry.own_answer(path)) return {200, base::Fd::in_memory(*text)};
  const auto url = address_behind(registry, path);
  if (!url)
    return answer_from(registry, {registry.requests_for(path), path, registry.is_artifact(path)}, request.accept);
  const auto listed = registry.request_for_listed(*url);
  if (!listed) return {403};
  return answer_from(registry, {{*listed}, fs::path(path).filename(), registry.is_artifact(path)}, request.accept);
} catch (const std::exception&) {
  const std::scoped_lock lock(mutex_);
  if (!failure_) failure_ = std::current_exception();
  return {k_registry_failed, base::Fd::in_memory("")};
}

GatewayAnswer Gateway::answer_from(const Registry& registry, const Wanted& wanted, const std::string& accept) {
  const std::string name = fmt::format("{}/{}", registry.name(), wanted.name);
  const fs::path file = folder_ / base::random_uuid();
  if (wanted.is_artifact) {
    {
      const std::scoped_lock lock(mutex_);
      if (const auto served = artifacts_.find(name);
          served != artifacts_.end() &&
          std::ranges::count(wanted.requests, served->second.url, &base::HttpRequest::url) > 0)
        return {200, base::Fd::open(served->second.file, O_RDONLY)};
      ++artifacts_asked_;
    }
    for (const base::HttpRequest& request : wanted.requests) {
      if (store_.take(request.url, file, deadline_)) return serve_artifact(name, request.url, file);
    }
  }
  for (base::HttpRequest request : wanted.requests) {
    request.accepts_compression = !wanted.is_artifact;
    if (!wanted.is_artifact && !accept.empty()) request.headers.emplace("Accept", accept);
    const base::HttpResponse response = download(request, file);
    if (response.status == 200 && !wanted.is_artifact) return metadata_answer(registry, response, file);
    if (response.status == 200) {
      store_.keep(request.url, file, base::hash_file(file, base::HashAlgorithm::sha512, deadline_));
      return serve_artifact(name, request.url, file);
    }
    // Its body may quote the credentials, and is never passed on.
    fs::remove(file);
    if (!is_absent(response.status)) return {k_registry_failed};
  }
  if (wanted.is_artifact && !wanted.requests.empty()) note_problem(wanted.requests.front().url, "HTTP 404");
  return {404};
}

GatewayAnswer Gateway::serve_artifact(const std::string& name, const std::string& url, const fs::path& file) {
  ServedArtifact artifact{url, base::to_hex(base::hash_file(file, base::HashAlgorithm::sha256, deadline_)), file};
  const std::scoped_lock lock(mutex_);
  // Two folders of a registry may hold files of one name, and each must be signed.
  const auto earlier = artifacts_.find(name);
  const bool differs = earlier != artifacts_.end() && earlier->second.sha256_hex != artifact.sha256_hex;
  artifacts_.emplace(differs ? fmt::format("{}#{}", name, artifact.sha256_hex) : name, artifact);
  return {200, base::Fd::open(file, O_RDONLY)};
}

base::HttpResponse Gateway::download(const base::HttpRequest& request, const fs::path& file) {
  base::HttpTransfer transfer{request};
  transfer.request.follow_redirects = true;
  transfer.request.max_response_bytes = std::numeric_limits<std::uint64_t>::max();
  if (request.stall_limit.count() == 0) transfer.request.stall_limit = std::chrono::seconds(60);
  for (int attempt = 1;; ++attempt) {
    const base::Fd output = base::Fd::open(file, O_WRONLY | O_CREAT | O_TRUNC);
    base::HttpResponse response;
    std::string error;
    transfer.on_body = [&](std::string_view chunk) {
      require_downloads_fit(bytes_ += chunk.size(), context_);
      base::write_all(output.get(), chunk, "a download");
    };
    transfer.on_end = [&](base::HttpResponse ended, const std::string& network_error) {
      response = std::move(ended);
      error = network_error;
    };
    connections_.transfer(transfer);
    if (error.empty() && (response.status == 200 || is_absent(response.status))) return response;
    if (attempt == k_download_attempts) has_given_up_ = true;
    if (has_given_up_ || !is_passing_failure(response, error)) {
      note_problem(request.url, failure_text(response, error));
      return {};
    }
    deadline_.sleep(pause_after(attempt, response));
  }
}

}  // namespace proofgate::supply
