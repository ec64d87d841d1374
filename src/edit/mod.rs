//! Rewrites scenario files: `--update` and the formatter.
