package dev.sluice.model;

import org.jspecify.annotations.Nullable;

/** A role to assume, with the external id that its trust policy may ask for. */
public record Role(RoleArn arn, @Nullable String externalId) {}
