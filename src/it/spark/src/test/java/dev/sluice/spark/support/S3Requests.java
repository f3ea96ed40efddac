package dev.sluice.spark.support;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import software.amazon.awssdk.core.SdkRequest;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;

/** Records what Hadoop's S3A sends with a vended credential. core-site.xml installs it. */
public final class S3Requests implements ExecutionInterceptor {
    /**
     * One request.
     *
     * @param policy the session policy of the request's credential
     * @param status as MinIO answered
     */
    public record Sent(SdkRequest request, JsonNode policy, int status) {}

    private static volatile List<Sent> sent;

    public static List<Sent> during(Runnable work) {
        List<Sent> recorded = new CopyOnWriteArrayList<>();
        sent = recorded;
        try {
            work.run();
            return recorded;
        } finally {
            sent = null;
        }
    }

    @Override
    public void afterTransmission(Context.AfterTransmission context, ExecutionAttributes attributes) {
        List<Sent> recording = sent;
        if (recording != null) {
            String token = context.httpRequest()
                    .firstMatchingHeader("X-Amz-Security-Token")
                    .orElseThrow();
            recording.add(new Sent(
                    context.request(), policyIn(token), context.httpResponse().statusCode()));
        }
    }

    /** MinIO's session token is a JWT that holds the policy as the server sent it. */
    private static JsonNode policyIn(String token) {
        try {
            ObjectMapper json = new ObjectMapper();
            JsonNode claims = json.readTree(Base64.getUrlDecoder().decode(token.split("\\.", -1)[1]));
            return json.readTree(claims.get("sessionPolicy").binaryValue());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
