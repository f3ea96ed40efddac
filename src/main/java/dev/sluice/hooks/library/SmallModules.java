package dev.sluice.hooks.library;

import dev.sluice.hooks.lua.HookContext;
import dev.sluice.hooks.lua.LuaFunction;
import dev.sluice.hooks.lua.LuaModule;
import dev.sluice.model.ErrorKind;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.apache.commons.codec.digest.DigestUtils;

/** The modules that are a thin layer over the JDK. */
final class SmallModules {
    private record Pure(String name, Map<String, LuaFunction> functions) implements LuaModule {
        @Override
        public List<String> names() {
            return List.of(name);
        }

        @Override
        public Map<String, LuaFunction> open(HookContext context) {
            return functions;
        }

        @Override
        public boolean waits() {
            return false;
        }
    }

    static LuaModule pure(String name, Map<String, LuaFunction> functions) {
        return new Pure(name, functions);
    }

    @Produces
    @Singleton
    LuaModule uuid() {
        return pure("uuid", Map.of("new", arguments -> UUID.randomUUID().toString()));
    }

    @Produces
    @Singleton
    LuaModule base64() {
        return pure(
                "encoding/base64",
                Map.of(
                        "encode",
                        arguments -> Base64.getEncoder().encode(arguments.bytes(1)),
                        "decode",
                        decoding("base64", text -> Base64.getDecoder().decode(text.replaceAll("[\r\n]", ""))),
                        "url_encode",
                        arguments -> Base64.getUrlEncoder().withoutPadding().encode(arguments.bytes(1)),
                        "url_decode",
                        decoding("URL-safe base64", Base64.getUrlDecoder()::decode)));
    }

    @Produces
    @Singleton
    LuaModule hex() {
        return pure(
                "encoding/hex",
                Map.of(
                        "encode",
                        arguments -> HexFormat.of().formatHex(arguments.bytes(1)),
                        "decode",
                        decoding("hexadecimal", HexFormat.of()::parseHex)));
    }

    @Produces
    @Singleton
    LuaModule sha256() {
        return pure("crypto/sha256", Map.of("digest", arguments -> DigestUtils.sha256(arguments.bytes(1))));
    }

    @Produces
    @Singleton
    LuaModule hmac() {
        return pure(
                "crypto/hmac",
                Map.of(
                        "sign_sha256", arguments -> Hmac.SHA256.sign(arguments.bytes(1), arguments.bytes(2)),
                        "sign_sha1", arguments -> Hmac.SHA1.sign(arguments.bytes(1), arguments.bytes(2))));
    }

    private static LuaFunction decoding(String format, Function<String, byte[]> decoder) {
        return arguments -> {
            try {
                return decoder.apply(arguments.text(1));
            } catch (IllegalArgumentException e) {
                throw ErrorKind.INVALID_VALUE.error("the text is not valid " + format, e);
            }
        };
    }
}
