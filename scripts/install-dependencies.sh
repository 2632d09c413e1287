#!/bin/sh
# Makes a fresh clone, or a plugin install that ran out of time, ready to build. npm writes this file last.
[ -f node_modules/.package-lock.json ] && npm ls --include=dev --depth=0 --global=false >/dev/null 2>&1 && exit 0
# The flags undo NODE_ENV=production, and the settings that `npm install -g` hands down.
exec npm ci --include=dev --ignore-scripts --global=false --dry-run=false --no-audit --no-fund >&2
