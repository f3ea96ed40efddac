package dev.sluice.cli.commands;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.cli.client.Failure;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The identity of a storage credential, as one argument. Its form says which cloud it is in. */
final class Identities {
    static final String FORMS =
            "An IAM role's ARN, a Google service account's address, an Azure managed identity's client id or"
                    + " resource id, or an Azure application as TENANT/CLIENT.";

    private static final String ID = "[\\p{XDigit}-]{36}";

    private Identities() {}

    static ObjectNode addTo(ObjectNode request, String identity) {
        if (identity.startsWith("arn:")) {
            request.putObject("aws_iam_role").put("role_arn", identity);
        } else if (identity.contains("@")) {
            request.putObject("databricks_gcp_service_account").put("email", identity);
        } else if (identity.matches(ID + "/" + ID)) {
            String[] ids = identity.split("/", -1);
            request.putObject("azure_service_principal")
                    .put("directory_id", ids[0])
                    .put("application_id", ids[1]);
        } else if (identity.matches(ID + "|/subscriptions/.*")) {
            request.putObject("azure_managed_identity").put("managed_identity_id", identity);
        } else {
            throw Failure.misuse("The identity has no known form. " + FORMS);
        }
        return request;
    }

    static String nameIn(JsonNode credential) {
        return Stream.of("role_arn", "email", "managed_identity_id", "directory_id", "application_id")
                .flatMap(field -> credential.findValuesAsText(field).stream())
                .collect(Collectors.joining("/"));
    }
}
