package dev.sluice.hooks;

import dev.sluice.hooks.http.AllowList;
import dev.sluice.hooks.http.Outbound;
import io.quarkus.runtime.Startup;
import io.smallrye.config.Expressions;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.List;
import org.eclipse.microprofile.config.Config;

/** Both beans are made at start, so that a mistake in their settings stops it. */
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
        // A secret may well hold "${".
        return new SecretBindings(
                settings.secrets().orElse(List.of()),
                variable -> Expressions.withoutExpansion(() -> config.getOptionalValue(variable, String.class)));
    }
}
