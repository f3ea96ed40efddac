package dev.sluice.access;

/** An authorizer's answer. */
public sealed interface Decision {
    Decision ALLOW = new Allow();

    record Allow() implements Decision {}

    /** The reason is shown to the caller. */
    record Deny(String reason) implements Decision {}
}
