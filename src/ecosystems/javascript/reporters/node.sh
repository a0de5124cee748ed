#!/bin/bash -p
# Stands for `node` in a test script, and adds the preload to whatever NODE_OPTIONS the script has set by then.
# Unlike dash, bash passes on variables with a dash in their name.
preload=--require=@PRELOAD@
options=${NODE_OPTIONS-}
options=${options/" $preload"/}
options=${options/"$preload"/}
case "$options $*" in
  # Under the permission model the preload could not be read.
  *--permission* | *--experimental-permission*) ;;
  *) options=${options:+$options }$preload ;;
esac
NODE_OPTIONS=$options exec -a node @NODE@ "$@"
