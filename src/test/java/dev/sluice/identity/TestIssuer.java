package dev.sluice.identity;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.Receiver;
import java.security.Key;
import java.time.Instant;
import java.util.UUID;
import org.jose4j.jwa.AlgorithmConstraints;
import org.jose4j.jwk.JsonWebKeySet;
import org.jose4j.jwk.RsaJsonWebKey;
import org.jose4j.jwk.RsaJwkGenerator;
import org.jose4j.jws.JsonWebSignature;
import org.jose4j.lang.JoseException;

/** An OpenID Connect issuer on loopback: a discovery document, a key set, and tokens signed with its key. */
final class TestIssuer implements AutoCloseable {
    volatile boolean down;

    private final Receiver server = new Receiver();
    private volatile RsaJsonWebKey key;

    TestIssuer() {
        rotateKey();
        server.answer(request -> {
            String body = request.url().getPath().equals("/keys")
                    ? new JsonWebKeySet(key).toJson()
                    : object("issuer", url(), "jwks_uri", url() + "/keys").toString();
            return new Receiver.Answer(down ? 500 : 200, body);
        });
    }

    int requestCount() {
        return server.requests.size();
    }

    String url() {
        return server.url();
    }

    void rotateKey() {
        try {
            RsaJsonWebKey next = RsaJwkGenerator.generateJwk(2048);
            next.setKeyId(UUID.randomUUID().toString());
            key = next;
        } catch (JoseException e) {
            throw new IllegalStateException(e);
        }
    }

    byte[] publicKey() {
        return key.getPublicKey().getEncoded();
    }

    /** Good claims for a new subject, for a test to adjust. */
    ObjectNode claims() {
        return object("iss", url(), "sub", Api.uniqueName("subject"), "aud", array("sluice", "other"))
                .put("exp", Instant.now().getEpochSecond() + 600);
    }

    String sign(JsonNode claims) {
        return sign(claims, "RS256", key.getPrivateKey());
    }

    String sign(JsonNode claims, String algorithm, Key signingKey) {
        JsonWebSignature token = new JsonWebSignature();
        token.setAlgorithmConstraints(AlgorithmConstraints.NO_CONSTRAINTS);
        token.setAlgorithmHeaderValue(algorithm);
        token.setKeyIdHeaderValue(key.getKeyId());
        token.setKey(signingKey);
        token.setPayload(claims.toString());
        try {
            return token.getCompactSerialization();
        } catch (JoseException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        server.close();
    }
}
