apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: replication
spec:
  replicas: 2
  template:
    spec:
      ports:
        - name: default
          containerPort: 7777
          protocol: UDP
      health:
        initialDelaySeconds: 30 # for the JVM to start on a busy node
        periodSeconds: 5
        failureThreshold: 3
      counters:
        matches:
          count: 0
          capacity: 200 # as maxMatches
        players:
          count: 0
          capacity: 100000 # only reported; Agones refuses a count above this
      eviction:
        safe: Always # The process drains on SIGTERM, so nodes may be upgraded and packed.
      template:
        spec:
          terminationGracePeriodSeconds: 600
          containers:
            - name: game
              image: replication-fleet:1 # Name it as your registry does.
              args: ["--max-matches=200", "--drain-seconds=570"]
              resources:
                requests:
                  cpu: "2"
                  memory: 1Gi
                limits:
                  memory: 1Gi
              volumeMounts:
                - name: keys
                  mountPath: /keys
                  readOnly: true
          volumes:
            - name: keys
              secret:
                secretName: ticket-keys
