package dev.sluice.launch;

import java.util.Locale;
import org.eclipse.microprofile.config.spi.Converter;
import org.jspecify.annotations.Nullable;

/** Reads every boolean setting, Quarkus's too. The built-in converter knows the same words, but reads any other as false. */
public final class StrictBoolean implements Converter<Boolean> {
    private static final long serialVersionUID = 1;

    @Override
    public @Nullable Boolean convert(String value) {
        return switch (value.trim().toLowerCase(Locale.ROOT)) {
            case "" -> null;
            case "true", "1", "yes", "y", "on", "ja", "j", "si", "sim", "oui" -> true;
            case "false", "0", "no", "n", "off", "nein", "não", "non" -> false;
            default -> throw new IllegalArgumentException("Write true or false, without quotes or a comment");
        };
    }
}
