package dev.sluice.model;

import com.fasterxml.jackson.databind.JsonNode;

/** What a writer said about one of its commits, and when, in epoch milliseconds. */
public record MetricsReport(long receivedTime, JsonNode report) {}
