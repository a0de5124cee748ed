#!/bin/sh
# Usage: postgresql.sh SERVER prepare|start|stop
set -e
PATH=${1%/*}:$PATH
data=/var/tmp/services/postgresql
case $2 in
  prepare)
    initdb --pgdata=/layer/data --username=postgres --auth=trust --locale=C.UTF-8 --wal-segsize=1 --no-sync
    printf '%s\n' "unix_socket_directories = '/tmp'" "fsync = off" "full_page_writes = off" >>/layer/data/postgresql.conf
    ;;
  start)
    mkdir -p "${data%/*}"
    [ -d $data ] || cp -R /proofgate/services/postgresql/data $data
    # Left by a server that a script killed. Its process id means nothing in this stage.
    rm -f $data/postmaster.pid /tmp/.s.PGSQL.5432.lock
    pg_ctl start --pgdata=$data --log=$data.log --silent --timeout=3600 || { cat $data.log && false; }
    ;;
  stop) pg_ctl stop --pgdata=$data --mode=fast --silent --timeout=3600 ;;
esac
