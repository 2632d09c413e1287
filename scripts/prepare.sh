#!/bin/sh
# To install from a git URL, npm runs this twice in a fresh clone of its own. Once is enough.
case $PWD in */_cacache/tmp/git-clone*) [ -f dist/dailies.cjs ] && exit 0 ;; esac
exec npm run build
