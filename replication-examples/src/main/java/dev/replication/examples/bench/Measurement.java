package dev.replication.examples.bench;

/**
 * What one peer cost on one scenario.
 *
 * @param medianMicros the median time of the server's tick
 * @param p99Micros the time that 99 of 100 ticks stayed within
 * @param bytesPerClientTick the mean bytes sent to each client in a tick
 * @param garbagePerTick the mean bytes that the server's tick allocated
 * @param checksum the workload's checksum after the last tick
 */
public record Measurement(
    double medianMicros,
    double p99Micros,
    double bytesPerClientTick,
    long garbagePerTick,
    String checksum) {}
