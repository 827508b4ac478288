#!/bin/sh
# Makes a repository in which `branch` is a change of `main`, and checks that change. Options go on to yutcheck.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
repository=$(mktemp -d)
trap 'rm -rf "$repository"' EXIT
cd "$repository"

cp -R "$here/main/." .
git init -q -b main
git add .
git -c user.name=example -c user.email=example@example.com -c commit.gpgsign=false commit -q -m "Start a shop"
cp -R "$here/branch/." .

yutcheck diff main "$@"
