always-run:
  - shop.CartTest#total(int)
  - "*IT"
  - shop.CartTest.total
inputs:
  - ./db/**/**/*.sql
ignore:
  files:
    - "**/*.cs[uv]"
    - "!/usr/bin"
  variables: CI_*
  properties:
    - 'user.*' # A comment.
external:
  programs: [git, /usr/bin/*]
  addresses:
    - "[::1]"
    - localhost:5432
expiry:
  days: 7
  snapshots: 20
