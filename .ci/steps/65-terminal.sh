# shellcheck shell=bash
# The terminal in which the tests press the keys of `scn play`.
debian tmux tmux
