#!/bin/sh
# Makes a fresh clone, or a plugin install that ran out of time, ready to build. npm writes this file last.
[ -f node_modules/.package-lock.json ] && [ -d node_modules/vite ] && exit 0
# The flags undo NODE_ENV=production, and the settings that `npm install -g` hands down.
exec npm ci --include=dev --ignore-scripts --global=false --dry-run=false --no-audit --no-fund >&2
