# Runs a Maven project's tests in shards, one to a pod. Replace each YOUR_ word, and start it with
# `kubectl create --filename`. Pods need not start together: tests go by the hash of their names.
#
# The secret `winnow-remote` holds AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY. For an untrusted
# commit, give it a key that can only list and read. For a trusted one, give it a key that can also
# write, and set WINNOW_REMOTE_READ_ONLY to false.
apiVersion: batch/v1
kind: Job
metadata:
  name: winnow-test
spec:
  completionMode: Indexed
  completions: 4 # Keep SHARDS the same: a shard that has no pod does not run.
  parallelism: 4
  backoffLimitPerIndex: 0 # A shard that fails is not repeated, and stops no other.
  activeDeadlineSeconds: 7200
  ttlSecondsAfterFinished: 86400
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1001
        fsGroup: 1001
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: test
          image: YOUR_IMAGE
          workingDir: /home/ci
          command: [sh, -ec]
          args:
            - |
              git init --quiet project
              cd project
              git remote add origin "$REPOSITORY"
              git fetch --quiet --depth 1 origin "$WINNOW_CI_COMMIT"
              git checkout --quiet FETCH_HEAD
              winnow pull
              status=0
              winnow run --shard "$((JOB_COMPLETION_INDEX + 1))/$SHARDS" -- mvn --batch-mode test || status=$?
              winnow push
              exit "$status"
          env:
            - name: REPOSITORY
              value: YOUR_REPOSITORY
            - name: WINNOW_CI_COMMIT # A full id, since a branch may move between two pods' fetches.
              value: YOUR_COMMIT
            - name: SHARDS
              value: "4"
            - name: WINNOW_REMOTE_READ_ONLY
              value: "true"
            - name: WINNOW_REMOTE
              value: s3://YOUR_BUCKET/winnow
            - name: AWS_REGION
              value: YOUR_REGION
          envFrom:
            - secretRef:
                name: winnow-remote
          resources:
            requests:
              cpu: "2"
              memory: 4Gi
            limits:
              memory: 4Gi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: home
              mountPath: /home/ci
            - name: tmp
              mountPath: /tmp
      volumes:
        - name: home
          emptyDir: {}
        - name: tmp
          emptyDir: {}
