# Runs a Maven project's tests in shards. Copy it to .gitlab-ci.yml, and replace each YOUR_ word.
#
# Set the masked variables AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY to a key that can only list
# and read. Set WINNOW_CI_WRITE_KEY_ID and WINNOW_CI_WRITE_SECRET to one that can also write, and
# protect these two, so that only protected branches get them.
default:
  image: YOUR_IMAGE

variables:
  WINNOW_REMOTE: s3://YOUR_BUCKET/winnow
  AWS_REGION: YOUR_REGION
  SHARDS: "4" # As many as `parallel` says, or the shards refuse the plan.

plan:
  stage: build
  script:
    - winnow pull
    - winnow select --shards "$SHARDS" --output winnow-plan.json
  artifacts:
    paths: [winnow-plan.json]
    expire_in: 1 week

test:
  stage: test
  needs: [plan]
  parallel: 4
  script:
    - winnow pull
    # Failures are pushed too.
    - winnow run --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --plan winnow-plan.json -- mvn --batch-mode test || status=$?
    - |
      if [ "$CI_COMMIT_REF_PROTECTED" = true ]; then
        AWS_ACCESS_KEY_ID=$WINNOW_CI_WRITE_KEY_ID AWS_SECRET_ACCESS_KEY=$WINNOW_CI_WRITE_SECRET winnow push
      fi
    - exit "${status:-0}"
  artifacts:
    when: always
    reports:
      junit: "**/target/surefire-reports/TEST-*.xml"
