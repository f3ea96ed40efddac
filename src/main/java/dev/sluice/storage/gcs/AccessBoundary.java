package dev.sluice.storage.gcs;

import com.google.auth.oauth2.CredentialAccessBoundary;
import com.google.auth.oauth2.CredentialAccessBoundary.AccessBoundaryRule;
import com.google.auth.oauth2.CredentialAccessBoundary.AccessBoundaryRule.AvailabilityCondition;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Location;
import dev.sluice.model.StorageOperation;
import dev.sluice.model.Text;
import java.util.List;

/** The Credential Access Boundary that restricts a token to one operation on some locations. */
final class AccessBoundary {
    private static final String READER = "inRole:roles/storage.objectViewer";
    private static final String WRITER = "inRole:roles/storage.objectUser";

    private AccessBoundary() {}

    static CredentialAccessBoundary of(List<Location> locations, StorageOperation operation) {
        CredentialAccessBoundary.Builder boundary = CredentialAccessBoundary.newBuilder();
        for (Location location : locations) {
            String bucket = "projects/_/buckets/" + location.bucket();
            // Without the slash, t1 would reach t10.
            String prefix = location.key() + "/";
            String below = String.join(
                    " || ",
                    "resource.name.startsWith(" + literal(bucket + "/objects/" + prefix) + ")",
                    "resource.name.startsWith(" + literal(bucket + "/folders/" + prefix) + ")",
                    "api.getAttribute('storage.googleapis.com/objectListPrefix', '').startsWith(" + literal(prefix)
                            + ")");
            boundary.addRule(rule(bucket, operation == StorageOperation.READ ? READER : WRITER, below));
            // Hadoop checks whether a path is a file before it treats it as a folder.
            boundary.addRule(
                    rule(bucket, READER, "resource.name == " + literal(bucket + "/objects/" + location.key())));
        }
        return boundary.build();
    }

    private static AccessBoundaryRule rule(String bucket, String role, String condition) {
        return AccessBoundaryRule.newBuilder()
                .setAvailableResource("//storage.googleapis.com/" + bucket)
                .addAvailablePermission(role)
                .setAvailabilityCondition(AvailabilityCondition.newBuilder()
                        .setExpression(condition)
                        .build())
                .build();
    }

    /** A string of the Common Expression Language, in which the text cannot become part of the condition. */
    private static String literal(String text) {
        if (text.chars().anyMatch(Character::isISOControl)) {
            throw CatalogException.invalid("The path " + Text.quote(text) + " must not contain a control character.");
        }
        return "'" + text.replaceAll("['\"\\\\]", "\\\\$0") + "'";
    }
}
