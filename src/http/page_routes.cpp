#include "base/text.hpp"
#include "http/link_preview.hpp"
#include "http/web_files.hpp"

namespace proofgate::http {
namespace {

// Trusted Types make the browser refuse any text that a script would turn into markup.
constexpr const char* k_content_security_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

const WebFile& web_file(std::string_view path) {
  const auto files = web_files();
  const auto found = std::ranges::find(files, path, &WebFile::path);
  if (found == files.end()) throw Problem{404, ErrorCode::invalid_request, "There is no such file; reload the page."};
  return *found;
}

// Every page is the same document. Its script reads the address, and asks the API with the user's token.
Response page_with(const LinkPreview& preview) {
  const WebFile& page = web_file("/index.html");
  const auto [before, after] = base::cut(page.bytes, "<!--preview-->");
  return {.content_type = page.content_type,
          .body = fmt::format("{}{}{}", before, preview.tags(), after),
          .headers = {{"Content-Security-Policy", k_content_security_policy},
                      {"Cross-Origin-Opener-Policy", "same-origin"},
                      // An id in the address may be all that guards a run.
                      {"Referrer-Policy", "same-origin"}}};
}

Response get_page(const Call& /*call*/) { return plain_page(); }

Response get_run_page(const Call& call) { return page_with(run_preview(call)); }

Response get_proof_page(const Call& call) { return page_with(proof_preview(call)); }

Response get_file(const Call& call) {
  const WebFile& file = web_file(call.request.path);
  const bool packs = !file.gzipped.empty() && call.request.header("accept-encoding").value_or("").contains("gzip");
  Response response{200, file.content_type, std::string(packs ? file.gzipped : file.bytes)};
  response.headers = {{"Vary", "Accept-Encoding"}};
  if (packs) response.headers.emplace_back("Content-Encoding", "gzip");
  // These have the hash of their content in their name.
  if (file.path.starts_with("/assets/")) response.cache_control = "public, max-age=31536000, immutable";
  return response;
}

}  // namespace

Response plain_page() { return page_with({}); }

std::vector<Route> page_routes() {
  std::vector<Route> routes{{"GET /runs/{id}", get_run_page},
                            {"GET /receipts/{id}", get_run_page},
                            {"GET /proofs/{id}", get_proof_page, Lane::storage}};
  for (const char* pattern : {"GET /compare/{baseline}/{candidate}", "GET /reproducibility/{id}",
                              "GET /verify-evidence", "GET /decisions", "GET /decisions/{id}", "GET /sign-in"}) {
    routes.push_back({pattern, get_page, Lane::immediate, std::nullopt});
  }
  for (const char* pattern : {"GET /assets/{file}", "GET /licences.txt"}) {
    routes.push_back({pattern, get_file, Lane::immediate, std::nullopt});
  }
  return routes;
}

}  // namespace proofgate::http
