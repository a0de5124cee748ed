#pragma once

#include <libpq-fe.h>

namespace proofgate::store {

// libpq is loaded on first use, because linking it would slow every start of the program.
struct LibpqLibrary {
  decltype(&PQconninfoParse) parse_options;
  decltype(&PQconninfoFree) free_options;
  decltype(&PQconnectdbParams) connect;
  decltype(&PQfinish) finish;
  decltype(&PQstatus) status;
  decltype(&PQtransactionStatus) transaction_status;
  decltype(&PQerrorMessage) error_message;
  decltype(&PQsetNoticeProcessor) set_notice_processor;
  decltype(&PQsetnonblocking) set_nonblocking;
  decltype(&PQsocket) socket;
  decltype(&PQsendQuery) send_query;
  decltype(&PQsendPrepare) send_prepare;
  decltype(&PQsendQueryPrepared) send_prepared;
  decltype(&PQflush) flush;
  decltype(&PQconsumeInput) consume_input;
  decltype(&PQisBusy) is_busy;
  decltype(&PQgetResult) get_result;
  decltype(&PQnotifies) next_notification;
  decltype(&PQfreemem) free_memory;
  decltype(&PQclear) clear;
  decltype(&PQresultErrorField) error_field;
  decltype(&PQresultStatus) result_status;
  decltype(&PQntuples) row_count;
  decltype(&PQcmdTuples) changed_rows;
  decltype(&PQgetisnull) is_null;
  decltype(&PQgetvalue) value;
  decltype(&PQgetlength) length;
};

// Throws base::Error when it is not installed.
const LibpqLibrary& libpq();

}  // namespace proofgate::store
