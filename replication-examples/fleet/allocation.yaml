# Reserves room for one match: in the fullest running process, or else in an idle one.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  priorities:
    - type: Counter
      key: matches
      order: Ascending
  selectors:
    - gameServerState: Allocated
      matchLabels:
        agones.dev/fleet: replication
      counters:
        matches:
          minAvailable: 1
    - gameServerState: Ready
      matchLabels:
        agones.dev/fleet: replication
      counters:
        matches:
          minAvailable: 1
  counters:
    matches:
      action: Increment
      amount: 1
