package dev.sluice.hooks;

import dev.sluice.hooks.http.AllowList;
import dev.sluice.hooks.http.Outbound;
import io.quarkus.runtime.Startup;
import io.smallrye.config.Expressions;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.List;
import org.eclipse.microprofile.config.Config;

/** Both beans are created eagerly, so that a mistake in their settings stops the server's start. */
final class Wiring {
    @Produces
    @Singleton
    @Startup
    Outbound outbound(HookSettings settings) {
        return new Outbound(new AllowList(settings.allowedHosts().orElse(List.of())));
    }

    @Produces
    @Singleton
    @Startup
    SecretBindings secrets(HookSettings settings, Config config) {
        // No expansion, because a secret may contain "${".
        return new SecretBindings(
                settings.secrets().orElse(List.of()),
                variable -> Expressions.withoutExpansion(() -> config.getOptionalValue(variable, String.class)));
    }
}
