# Runs a Maven project's tests in shards. Copy it to .github/workflows/, and replace each YOUR_ word.
#
# Set the secrets AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY twice: for the repository, with a key
# that can only list and read; and for an environment `winnow` that only the default branch may use,
# with a key that can also write. A fork's pull request gets neither, so it runs every test.
name: test

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  WINNOW_REMOTE: s3://YOUR_BUCKET/winnow
  AWS_REGION: YOUR_REGION
  SHARDS: 4 # As many as the matrix has, or the shards refuse the plan.

jobs:
  plan:
    runs-on: ubuntu-latest
    container: YOUR_IMAGE
    steps:
      - uses: actions/checkout@v6
      - run: winnow pull
        env:
          AWS_ACCESS_KEY_ID: ${{ secrets.AWS_ACCESS_KEY_ID }}
          AWS_SECRET_ACCESS_KEY: ${{ secrets.AWS_SECRET_ACCESS_KEY }}
      - run: winnow select --shards "$SHARDS" --output winnow-plan.json
      - uses: actions/upload-artifact@v6
        with:
          name: winnow-plan
          path: winnow-plan.json

  test:
    needs: plan
    runs-on: ubuntu-latest
    container: YOUR_IMAGE
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v7
        with:
          name: winnow-plan
      - run: winnow pull
        env:
          AWS_ACCESS_KEY_ID: ${{ secrets.AWS_ACCESS_KEY_ID }}
          AWS_SECRET_ACCESS_KEY: ${{ secrets.AWS_SECRET_ACCESS_KEY }}
      - run: winnow run --shard "$WINNOW_CI_SHARD" --plan winnow-plan.json -- mvn --batch-mode test
        env:
          # No test depends on a variable that starts with WINNOW_.
          WINNOW_CI_SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
      # Failures are shared too.
      - if: ${{ !cancelled() && github.event_name == 'push' }}
        run: winnow export shard-${{ matrix.shard }}.winnow
      - if: ${{ !cancelled() && github.event_name == 'push' }}
        uses: actions/upload-artifact@v6
        with:
          name: winnow-records-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.winnow
          overwrite: true
          retention-days: 1

  # Only this job has the key that writes, and it runs none of the project's code.
  share:
    needs: test
    if: ${{ !cancelled() && github.event_name == 'push' && needs.test.result != 'skipped' }}
    runs-on: ubuntu-latest
    container: YOUR_IMAGE
    environment: winnow
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v7
        with:
          pattern: winnow-records-*
          merge-multiple: true
      - run: winnow import shard-*.winnow
      - run: winnow push
        env:
          AWS_ACCESS_KEY_ID: ${{ secrets.AWS_ACCESS_KEY_ID }}
          AWS_SECRET_ACCESS_KEY: ${{ secrets.AWS_SECRET_ACCESS_KEY }}
