#!/bin/sh
# The page's tests need Chromium or Chrome. This installs Debian's if there is none.
set -e
for browser in "$CHROME_PATH" chromium chromium-browser google-chrome; do
  command -v "$browser" > /dev/null 2>&1 && exit 0
done
if [ "$(id -u)" = 0 ] && command -v apt-get > /dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium > /dev/null
else
  echo 'The tests need Chromium or Chrome. Install one, or set CHROME_PATH to it.' >&2
  exit 1
fi
