apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: replication
spec:
  fleetName: replication
  policy:
    type: Counter
    counter: # All three count matches, not processes.
      key: matches
      bufferSize: 200
      minCapacity: 400
      maxCapacity: 4000
