- id: scn-fmt
  name: scn fmt
  description: Fails if a scenario file is not formatted.
  entry: scn fmt --check
  language: rust
  files: (?i)\.scn$
- id: scn-check
  name: scn check
  description: Finds errors in scenario files, and runs nothing.
  entry: scn check
  language: rust
  files: (?i)\.scn$|(^|/)scn\.toml$
  # The whole suite is checked, since a change to one file can break those that `use` it.
  pass_filenames: false
