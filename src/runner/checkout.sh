# shellcheck shell=sh
# Usage: checkout.sh COMMIT NUMBER FOLDER, with the pack on standard input. Number 0 is the commit itself, which comes
# after its submodules. Our changes are hidden from git, for scripts that want a clean tree.
set -e
changes=/proofgate/checkout
if [ "$2" = 0 ]; then
  git init --quiet --initial-branch=main
else
  mkdir -p .git/modules "./$3"
  git init --quiet --initial-branch=main --separate-git-dir="$PWD/.git/modules/$2" "./$3"
  GIT_DIR=$PWD/.git/modules/$2
  cd "./$3"
fi
git index-pack --stdin >/dev/null
echo "$1" >"${GIT_DIR:-.git}/shallow"
echo "$1" >"${GIT_DIR:-.git}/refs/heads/main"
git read-tree "$1"
if [ -s "$changes/omitted.$2" ]; then git update-index --force-remove -z --stdin <"$changes/omitted.$2"; fi
git checkout-index --all --force --index
if [ -s "$changes/replaced.$2" ]; then git update-index --skip-worktree -z --stdin <"$changes/replaced.$2"; fi
if [ -s $changes/executable ]; then git config core.fileMode false; fi
# So that `git submodule update` finds nothing to do.
if [ -f .gitmodules ]; then git submodule --quiet init || true; fi
if [ "$2" != 0 ]; then exit; fi
if [ -d $changes/files ]; then cp -R --remove-destination $changes/files/. .; fi
if [ -s $changes/executable ]; then xargs -0 chmod -f +x -- <$changes/executable || true; fi
