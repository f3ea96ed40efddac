package dev.sluice.identity;

import dev.sluice.model.CatalogException;
import dev.sluice.model.Stamp;
import dev.sluice.model.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A principal as it is stored.
 *
 * @param outsideGroups the groups in its latest JWT
 */
public record Account(
        String name,
        List<String> groups,
        boolean administrator,
        boolean disabled,
        @Nullable Subject subject,
        List<String> outsideGroups,
        Stamp created) {
    /** A principal's identity at an OpenID Connect provider. */
    public record Subject(String issuer, String id) {
        /** OpenID Connect's limit for a subject is 255, and both must fit an index entry. */
        private static final int MAX_BYTES = 1024;

        public Subject {
            if (!isValid(issuer) || !isValid(id)) {
                throw CatalogException.invalid(
                        "An issuer and a subject must each be text of 1 to " + MAX_BYTES + " bytes.");
            }
        }

        static boolean isValid(String part) {
            return !part.isEmpty() && Text.isStorable(part) && Text.utf8Length(part) <= MAX_BYTES;
        }
    }
}
