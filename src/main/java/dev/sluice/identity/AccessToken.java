package dev.sluice.identity;

import dev.sluice.model.Stamp;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An access token without its secret, which is never stored. */
public record AccessToken(
        UUID id, @Nullable String comment, @Nullable Long expiresAt, Stamp created) {}
