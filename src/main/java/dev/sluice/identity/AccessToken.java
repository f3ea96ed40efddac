package dev.sluice.identity;

import org.jspecify.annotations.Nullable;
import dev.sluice.model.Stamp;
import java.util.UUID;

/** What is known of an access token once its secret has been handed out. */
public record AccessToken(UUID id, @Nullable String comment, @Nullable Long expiresAt, Stamp created) {}
