package dev.sluice.telemetry;

/** How busy this replica is. */
public interface RunningRequests {
    /** The number of API requests that are being served. */
    int running();
}
