package dev.sluice.model;

import java.util.regex.Pattern;

/** The name of an IAM role, on AWS or on a store that imitates it. */
public record RoleArn(String text) {
    private static final Pattern FORM =
            Pattern.compile("arn:[a-z-]{1,32}:iam:[\\w-]{0,32}:[\\w-]{0,64}:role/[!-~]{1,576}");

    public RoleArn {
        if (!FORM.matcher(text).matches()) {
            throw CatalogException.invalid(
                    "The role " + Text.quote(text) + " must be an ARN such as arn:aws:iam::123456789012:role/name.");
        }
    }

    /** The partition of the role's buckets. Other vendors' stores name theirs as AWS does, whatever they call their roles. */
    public String partition() {
        String partition = text.split(":", -1)[1];
        return partition.startsWith("aws") ? partition : "aws";
    }

    @Override
    public String toString() {
        return text;
    }
}
