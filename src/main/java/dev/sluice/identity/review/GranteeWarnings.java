package dev.sluice.identity.review;

import dev.sluice.access.Principal;
import dev.sluice.model.Text;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A grant to any name succeeds, since a group's members may not have signed in yet. This points out the likely mistakes. */
@Singleton
public record GranteeWarnings(Directory directory) {
    /** Call it only once the gate has admitted the request that names them. Null if there is nothing to warn of. */
    public @Nullable List<String> about(Collection<String> names) {
        List<String> warnings = new ArrayList<>();
        if (!names.isEmpty()) {
            directory.standingOf(names).forEach((name, standing) -> {
                if (standing == Directory.Standing.UNKNOWN) {
                    warnings.add("No principal is named " + Text.quote(name)
                            + ", and none is in a group of that name. Names are matched exactly.");
                } else if (standing == Directory.Standing.DISABLED) {
                    warnings.add("The principal " + Text.quote(name) + " is disabled.");
                }
            });
        }
        return warnings.isEmpty() ? null : warnings;
    }

    public @Nullable List<String> aboutOne(@Nullable String name) {
        return about(Stream.ofNullable(name).toList());
    }

    /** For a question about what a principal has done, which neither a group nor an unknown name can have. */
    public Optional<String> unlessPrincipal(String name) {
        if (name.equals(Principal.SERVER)) {
            return Optional.empty();
        }
        return switch (Objects.requireNonNull(
                directory.standingOf(List.of(name)).get(name))) {
            case PRINCIPAL, DISABLED -> Optional.empty();
            case GROUP -> Optional.of(Text.quote(name) + " is a group. Ask about each of its members.");
            case UNKNOWN -> Optional.of("No principal is named " + Text.quote(name) + ". Names are matched exactly.");
        };
    }
}
