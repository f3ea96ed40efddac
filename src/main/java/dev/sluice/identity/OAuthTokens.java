package dev.sluice.identity;

import dev.sluice.access.TokenHash;
import dev.sluice.model.ErrorKind;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/**
 * Short-lived tokens that are stored nowhere. Each is the hash of the access token that it was traded for, an expiry and
 * a signature, so it works on every replica and ends when that access token is revoked.
 */
final class OAuthTokens {
    private static final String PREFIX = "sluice_oauth_";
    private static final int SIGNED_BYTES = TokenHash.LENGTH + Long.BYTES;
    private static final int SIGNATURE_BYTES = 32;
    private static final Pattern FORM =
            Pattern.compile(PREFIX + "[0-9a-f]{" + 2 * (SIGNED_BYTES + SIGNATURE_BYTES) + "}");

    private final byte[] key;
    private final Clock clock;

    /** Neither a copy of the database nor the administrator's token is enough to sign with. */
    OAuthTokens(byte[] salt, String adminToken, Clock clock) {
        this.key = sign(salt, adminToken.getBytes(StandardCharsets.UTF_8));
        this.clock = clock;
    }

    static boolean looksLikeOne(String text) {
        return FORM.matcher(text).matches();
    }

    String issue(TokenHash source, Duration lifetime) {
        byte[] content = ByteBuffer.allocate(SIGNED_BYTES)
                .put(source.bytes())
                .putLong(clock.millis() + lifetime.toMillis())
                .array();
        return PREFIX + HexFormat.of().formatHex(content) + HexFormat.of().formatHex(sign(key, content));
    }

    /** The hash that a token of the right form stands for. */
    TokenHash verify(String token) {
        byte[] bytes = HexFormat.of().parseHex(token, PREFIX.length(), token.length());
        byte[] content = Arrays.copyOf(bytes, SIGNED_BYTES);
        if (!MessageDigest.isEqual(sign(key, content), Arrays.copyOfRange(bytes, SIGNED_BYTES, bytes.length))) {
            throw ErrorKind.UNAUTHENTICATED.error("The OAuth token was not issued by this catalog. Ask for a new one.");
        }
        if (ByteBuffer.wrap(content).getLong(TokenHash.LENGTH) <= clock.millis()) {
            throw ErrorKind.UNAUTHENTICATED.error("The OAuth token has expired. Ask for a new one.");
        }
        return new TokenHash(Arrays.copyOf(content, TokenHash.LENGTH));
    }

    /** It can be no token's signature, because the purpose is hashed to another length than a token's content has. */
    String derive(String purpose) {
        return HexFormat.of().formatHex(sign(key, TokenHash.of(purpose).bytes()));
    }

    private static byte[] sign(byte[] key, byte[] content) {
        return new HmacUtils(HmacAlgorithms.HMAC_SHA_256, key).hmac(content);
    }
}
