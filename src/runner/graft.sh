# shellcheck shell=sh
# Usage: graft.sh COMMIT NUMBER FOLDER, as for checkout.sh. Writes the files that are taken from that commit.
set -e
changes=/proofgate/checkout
GIT_DIR=$(mktemp -d)
export GIT_DIR GIT_WORK_TREE="$PWD"
git init --quiet
git index-pack --stdin >/dev/null
git read-tree ${3:+"--prefix=$3/"} "$1"
if [ -s "$changes/taken.$2" ]; then git checkout-index --force -z --stdin <"$changes/taken.$2"; fi
if [ -d $changes/files ]; then cp -R --remove-destination $changes/files/. .; fi
rm -rf "$GIT_DIR"
