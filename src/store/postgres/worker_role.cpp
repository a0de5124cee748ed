#include "store/postgres/worker_role.hpp"

#include "base/text.hpp"

namespace proofgate::store {

// A role counts with every role that it could switch to. One that may make roles can join any but a superuser's.
Rights rights_of(Statements& statements, const std::string& role) {
  const auto read = [](const Row& row) {
    if (row.integer(0) == 0) return Rights::no_schema;
    if (row.integer(1) > 0) return Rights::more;
    return row.integer(2) == 4 ? Rights::worker : Rights::none;
  };
  return statements
      .find(R"(
WITH home AS (SELECT oid FROM pg_namespace WHERE nspname = 'proofgate'), asked AS (SELECT CAST(? AS text)::name AS role)
SELECT (SELECT count(*) FROM home),
       (SELECT count(*) FROM home, asked, pg_roles, pg_class
        WHERE pg_has_role(role, pg_roles.oid, 'MEMBER') AND relnamespace = home.oid AND relkind = 'r'
        AND (rolcreaterole OR has_any_column_privilege(pg_roles.oid, pg_class.oid, 'SELECT, INSERT, UPDATE')
             OR has_table_privilege(pg_roles.oid, pg_class.oid, 'DELETE, TRUNCATE, TRIGGER'))),
       (SELECT count(*) FROM home, asked, pg_proc WHERE pronamespace = home.oid AND prosecdef
        AND has_schema_privilege(role, home.oid, 'USAGE') AND has_function_privilege(role, pg_proc.oid, 'EXECUTE')))",
            {role}, read)
      .value();
}

void grant_worker_rights(Connection& connection, const std::string& role) {
  const auto script = connection.find(R"(
SELECT format('GRANT USAGE ON SCHEMA proofgate TO %1$I; '
              'GRANT EXECUTE ON FUNCTION worker_claim, worker_renew, worker_log, worker_report TO %1$I; '
              'REVOKE TEMPORARY ON DATABASE %2$I FROM PUBLIC', rolname, current_database())
FROM pg_roles WHERE rolname = CAST(? AS text))",
                                      {role}, first_text);
  if (!script) {
    throw base::UsageError(
        fmt::format("PostgreSQL has no role {0}; make it with `createuser --pwprompt {0}`", base::printable(role)));
  }
  if (rights_of(connection, role) == Rights::more) {
    throw base::UsageError(
        fmt::format("the role {} can get at Proofgate's tables, which a worker must not; make a new "
                    "role with `createuser --pwprompt NAME`",
                    base::printable(role)));
  }
  connection.execute_script(*script);
}

}  // namespace proofgate::store
