package dev.sluice.hooks.library;

import java.security.GeneralSecurityException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

public enum Hmac {
    SHA1,
    SHA256;

    public byte[] sign(byte[] message, byte[] key) {
        String algorithm = "Hmac" + name();
        try {
            Mac mac = Mac.getInstance(algorithm);
            // The JDK refuses an empty key. HMAC pads keys with zeros, so one zero is the same key.
            mac.init(new SecretKeySpec(key.length == 0 ? new byte[1] : key, algorithm));
            return mac.doFinal(message);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
