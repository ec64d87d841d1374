# shellcheck shell=bash
# Installs the languages that `--program` is tested in, and lints and type-checks all JavaScript,
# and the starters in C and Java.
debian gcc gcc libc6-dev
debian g++ g++
debian javac default-jdk-headless
debian python3 python3
debian node nodejs
debian npm npm

npm ci --prefix .ci/js --silent --no-audit --no-fund --ignore-scripts
.ci/js/node_modules/.bin/eslint --config .ci/js/eslint.config.mjs --max-warnings 0 examples src
.ci/js/node_modules/.bin/tsc --project .ci/js

for starter in src/games/*/starter; do
  gcc -fsyntax-only -Wall -Wextra -Wpedantic -Werror -Isrc/cli/starter "$starter/adapter.c"
  g++ -fsyntax-only -Wall -Wextra -Wpedantic -Werror -Isrc/cli/starter -x c++ "$starter/adapter.c"
  javac -Xlint:all -Werror -d "$TOOLS/classes" -sourcepath src/cli/starter "$starter/Adapter.java"
done
# For the guide to adapters.
pypi 'pygame==2.*' 'gymnasium==1.*'
