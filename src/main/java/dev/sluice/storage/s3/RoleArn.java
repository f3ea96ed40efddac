package dev.sluice.storage.s3;

import dev.sluice.model.CatalogException;
import dev.sluice.model.Text;
import java.util.regex.Pattern;

/** The name of an IAM role, on AWS or on an S3-compatible store. */
record RoleArn(String text) {
    private static final Pattern FORM =
            Pattern.compile("arn:[a-z-]{1,32}:iam:[\\w-]{0,32}:[\\w-]{0,64}:role/[!-~]{1,576}");

    RoleArn {
        if (!FORM.matcher(text).matches()) {
            throw CatalogException.invalid(
                    "The role " + Text.quote(text) + " must be an ARN such as arn:aws:iam::123456789012:role/name.");
        }
    }

    /** The AWS partition for bucket ARNs. S3-compatible stores use {@code aws} there, whatever their role ARNs say. */
    String partition() {
        String partition = text.split(":", -1)[1];
        return partition.startsWith("aws") ? partition : "aws";
    }

    @Override
    public String toString() {
        return text;
    }
}
