package dev.sluice.hooks.library;

import org.apache.commons.codec.digest.HmacUtils;

public enum Hmac {
    SHA1,
    SHA256;

    public byte[] sign(byte[] message, byte[] key) {
        // The JDK refuses an empty key. HMAC pads keys with zeros, so one zero is the same key.
        return new HmacUtils("Hmac" + name(), key.length == 0 ? new byte[1] : key).hmac(message);
    }
}
