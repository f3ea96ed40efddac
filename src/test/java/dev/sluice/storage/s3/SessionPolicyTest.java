package dev.sluice.storage.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.model.Location;
import dev.sluice.model.StorageOperation;
import dev.sluice.testing.Json;
import java.util.List;
import org.junit.jupiter.api.Test;

class SessionPolicyTest {
    @Test
    void aWritersPolicyNamesExactActionsOnOneFolder() {
        assertThat(Json.parse(SessionPolicy.of(
                        List.of(new SessionPolicy.Reach(Location.parse("s3://lake/a/t1"), false)),
                        StorageOperation.READ_WRITE,
                        "aws",
                        true)))
                .isEqualTo(Json.parse("""
                {"Version": "2012-10-17", "Statement": [
                  {"Effect": "Allow", "Action": ["s3:GetObject"], "Resource": ["arn:aws:s3:::lake/a/t1", "arn:aws:s3:::lake/a/t1/*"]},
                  {"Effect": "Allow", "Resource": ["arn:aws:s3:::lake/a/t1/*"],
                   "Action": ["s3:PutObject", "s3:DeleteObject", "s3:AbortMultipartUpload", "s3:ListMultipartUploadParts"]},
                  {"Effect": "Allow", "Action": ["s3:ListBucket"], "Resource": ["arn:aws:s3:::lake"],
                   "Condition": {"StringLike": {"s3:prefix": "a/t1/*"}}},
                  {"Effect": "Allow", "Action": ["s3:GetBucketLocation"], "Resource": ["arn:aws:s3:::lake"]},
                  {"Effect": "Allow", "Action": ["kms:Decrypt", "kms:GenerateDataKey"], "Resource": ["*"],
                   "Condition": {"StringLike": {
                     "kms:ViaService": "s3.*",
                     "kms:EncryptionContext:aws:s3:arn": ["arn:aws:s3:::lake", "arn:aws:s3:::lake/a/t1", "arn:aws:s3:::lake/a/t1/*"]}}}]}
                """));
    }

    @Test
    void aReadersPolicyWritesNothing() {
        String policy = SessionPolicy.of(
                List.of(new SessionPolicy.Reach(Location.parse("s3://lake/t1"), false)),
                StorageOperation.READ,
                "aws",
                true);
        assertThat(Json.parse(policy).findValues("Action").stream()
                        .flatMap(JsonNode::valueStream)
                        .map(JsonNode::asText))
                .containsExactly("s3:GetObject", "s3:ListBucket", "s3:GetBucketLocation", "kms:Decrypt");
    }

    @Test
    void otherScriptsAreEscapedAndCountAtTheirEscapedLength() {
        assertThat(SessionPolicy.of(
                        List.of(new SessionPolicy.Reach(Location.parse("s3://lake/表"), false)),
                        StorageOperation.READ,
                        "aws",
                        false))
                .matches("\\p{ASCII}+");
        assertThatThrownBy(() -> SessionPolicy.of(
                        List.of(new SessionPolicy.Reach(Location.parse("s3://lake/" + "表".repeat(120)), false)),
                        StorageOperation.READ,
                        "aws",
                        false))
                .hasMessageContaining("too long");
    }
}
