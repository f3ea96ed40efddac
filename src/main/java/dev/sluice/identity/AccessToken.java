package dev.sluice.identity;

import dev.sluice.model.Stamp;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What is known of an access token once its secret has been handed out. */
public record AccessToken(
        UUID id, @Nullable String comment, @Nullable Long expiresAt, Stamp created) {}
