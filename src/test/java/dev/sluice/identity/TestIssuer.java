package dev.sluice.identity;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import dev.sluice.testing.Api;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.security.Key;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.jose4j.jwa.AlgorithmConstraints;
import org.jose4j.jwk.JsonWebKeySet;
import org.jose4j.jwk.RsaJsonWebKey;
import org.jose4j.jwk.RsaJwkGenerator;
import org.jose4j.jws.JsonWebSignature;
import org.jose4j.lang.JoseException;

/** An OpenID Connect issuer on loopback: a discovery document, a key set, and tokens signed with its key. */
final class TestIssuer implements AutoCloseable {
    final AtomicInteger requests = new AtomicInteger();
    volatile boolean down;

    private final HttpServer server;
    private volatile RsaJsonWebKey key;

    TestIssuer() throws IOException {
        rotateKey();
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            requests.incrementAndGet();
            String body = exchange.getRequestURI().getPath().equals("/keys")
                    ? new JsonWebKeySet(key).toJson()
                    : object("issuer", url(), "jwks_uri", url() + "/keys").toString();
            try (exchange) {
                exchange.sendResponseHeaders(down ? 500 : 200, 0);
                exchange.getResponseBody().write(body.getBytes(StandardCharsets.UTF_8));
            }
        });
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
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
        server.stop(0);
    }
}
