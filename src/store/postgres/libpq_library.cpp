#include "store/postgres/libpq_library.hpp"

#include "base/shared_library.hpp"

namespace proofgate::store {
namespace {

LibpqLibrary load_libpq() {
  const base::SharedLibrary library("libpq.so.5", "libpq5");
  LibpqLibrary pq{};
  library.bind(pq.parse_options, "PQconninfoParse");
  library.bind(pq.free_options, "PQconninfoFree");
  library.bind(pq.connect, "PQconnectdbParams");
  library.bind(pq.finish, "PQfinish");
  library.bind(pq.status, "PQstatus");
  library.bind(pq.transaction_status, "PQtransactionStatus");
  library.bind(pq.error_message, "PQerrorMessage");
  library.bind(pq.set_notice_processor, "PQsetNoticeProcessor");
  library.bind(pq.set_nonblocking, "PQsetnonblocking");
  library.bind(pq.socket, "PQsocket");
  library.bind(pq.send_query, "PQsendQuery");
  library.bind(pq.send_prepare, "PQsendPrepare");
  library.bind(pq.send_prepared, "PQsendQueryPrepared");
  library.bind(pq.flush, "PQflush");
  library.bind(pq.consume_input, "PQconsumeInput");
  library.bind(pq.is_busy, "PQisBusy");
  library.bind(pq.get_result, "PQgetResult");
  library.bind(pq.next_notification, "PQnotifies");
  library.bind(pq.free_memory, "PQfreemem");
  library.bind(pq.clear, "PQclear");
  library.bind(pq.error_field, "PQresultErrorField");
  library.bind(pq.result_status, "PQresultStatus");
  library.bind(pq.row_count, "PQntuples");
  library.bind(pq.changed_rows, "PQcmdTuples");
  library.bind(pq.is_null, "PQgetisnull");
  library.bind(pq.value, "PQgetvalue");
  library.bind(pq.length, "PQgetlength");
  return pq;
}

}  // namespace

const LibpqLibrary& libpq() {
  static const LibpqLibrary library = load_libpq();
  return library;
}

}  // namespace proofgate::store
