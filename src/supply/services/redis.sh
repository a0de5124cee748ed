#!/bin/sh
# Usage: redis.sh SERVER start|stop
set -e
data=/var/tmp/services/redis
case $2 in
  start)
    mkdir -p $data
    setsid "$1" --dir $data --save '' --protected-mode no >$data.log 2>&1 &
    until [ "$(redis-cli ping 2>&1)" = PONG ]; do
      kill -0 $! 2>/dev/null || { cat $data.log && false; }
      sleep 0.01
    done
    ;;
  stop) redis-cli shutdown save ;;
esac
