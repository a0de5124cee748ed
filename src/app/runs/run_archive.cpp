#include "app/runs/run_archive.hpp"

#include "app/ecosystems.hpp"
#include "base/text.hpp"
#include "evidence/bundle.hpp"
#include "evidence/receipt_text.hpp"

namespace proofgate::app {
namespace {

[[noreturn]] void throw_no_such_run() { throw NotFound(Missing::run, "no run that you may read has this id"); }

evidence::BundleLog retained_log(store::RunStore& runs, const store::RunView& run, std::chrono::seconds retention) {
  const base::Time oldest = base::now() - retention;
  // A log expires as a whole, so a bundle has two forms only.
  if (run.started_at.value() < oldest) return {.omission = evidence::LogOmission::expired};
  const auto read_backwards = [&runs, id = run.id](const evidence::BundleLog::Visitor& wants_more) {
    auto reader = store::LogReader::from_the_end(runs, id);
    for (auto page = reader.next_page(); !page.empty(); page = reader.next_page()) {
      for (const auto& [sequence, record] : page) {
        if (!wants_more(sequence, record)) return;
      }
    }
  };
  return {read_backwards, retention};
}

}  // namespace

std::optional<store::RunView> RunArchive::find_readable(const std::string& id) const {
  auto run = runs_.view(id);
  if (run && !caller_.may_read(run->audience)) run.reset();
  return run;
}

store::RunView RunArchive::view(const std::string& id) const {
  auto run = find_readable(id);
  if (!run) throw_no_such_run();
  return std::move(*run);
}

store::Run RunArchive::run(const std::string& id) const {
  auto run = runs_.find(id);
  if (!run || !caller_.may_read(run->request.audience)) throw_no_such_run();
  return std::move(*run);
}

std::vector<store::RunSummary> RunArchive::list(store::RunFilter filter) const {
  if (!caller_.sees_everything()) filter.caller = caller_.id;
  return runs_.summarize(filter);
}

ReproductionJob RunArchive::job(const std::string& id) const {
  const auto pair = runs_.find_pair(id);
  if (!pair) throw_no_such_run();
  return {id, run(pair->baseline_id), run(pair->candidate_id)};
}

store::RunView RunArchive::view_with_receipt(const std::string& id) const {
  auto run = find_readable(id);
  if (run && run->receipt) return std::move(*run);
  if (!run) throw NotFound(Missing::receipt, "no receipt that you may read has this id");
  throw NotFound(Missing::receipt, run->is_final() ? "this run ended without a receipt; start another"
                                                   : "this run has no receipt yet; wait until it ends");
}

evidence::Receipt RunArchive::receipt(const std::string& id) const { return view_with_receipt(id).receipt.value(); }

std::string RunArchive::bundle(const std::string& id, KeyCache& keys, std::chrono::seconds log_retention,
                               BundledLog log) const {
  const store::RunView run = view_with_receipt(id);
  const std::string& text = run.receipt->text;
  evidence::BundleContent content{*run.receipt, run.id, std::string(evidence::created_at_of(text))};
  // A run that stopped before it knew its runtime is not the run that the contract is about.
  if (run.contract && run.contract->runtime_digest == evidence::report_of(text).runtime_digest) {
    content.contract = run.contract;
  }
  if (run.audience.is_public || log == BundledLog::always) content.log = retained_log(runs_, run, log_retention);
  return evidence::write_bundle(content, keys.signer(std::string(evidence::key_id_of(text))));
}

evidence::ComparedRun RunArchive::compared_run(const evidence::Selector& selector) const {
  const auto ids = runs_.ids_starting_with(base::ascii_lower(selector.value));
  const auto run = ids.size() == 1 ? find_readable(ids.front()) : std::nullopt;
  if (!run || !run->receipt) {
    throw NotFound(Missing::compared_receipt, fmt::format("no receipt that you may read matches {}", selector.value));
  }
  const evidence::Report report = evidence::report_of(run->receipt->text);
  return {selector, *run->receipt, report, run->contract, all_ecosystems().current(report.subject.skill)};
}

store::Run RunArchive::run_with_receipt(const evidence::Selector& selector) const {
  return run(compared_run(selector).report.run_id);
}

evidence::Comparison RunArchive::compare(const evidence::Selector& baseline,
                                         const evidence::Selector& candidate) const {
  return evidence::compare(compared_run(baseline), compared_run(candidate));
}

}  // namespace proofgate::app
