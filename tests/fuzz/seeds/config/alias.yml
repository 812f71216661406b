inputs: &all
  - >-
    docs
ignore:
  files: *all
