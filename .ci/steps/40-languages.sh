# shellcheck shell=bash
# Installs the languages that `--program` is tested in, and lints and type-checks all JavaScript.
debian gcc gcc libc6-dev
debian g++ g++
debian javac default-jdk-headless
debian python3 python3
debian node nodejs
debian npm npm

npm ci --prefix .ci/js --silent --no-audit --no-fund --ignore-scripts
.ci/js/node_modules/.bin/eslint --config .ci/js/eslint.config.mjs --max-warnings 0 examples src
.ci/js/node_modules/.bin/tsc --project .ci/js
